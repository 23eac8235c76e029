package importer_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// BenchmarkTenfold compares 50,000 rows with 5,000: into an empty register, and then with everyone moving. Both ratios should be near 10.
func BenchmarkTenfold(b *testing.B) {
	seconds := func(a *apptest.App, rows int, city string) float64 {
		var file strings.Builder
		file.WriteString(header)
		for i := range rows {
			fmt.Fprintf(&file, "%d;Ada Okonte%d;ada%d@example.org;Weg %d;53111;%s;DE\n", i, i, i, i, city)
		}
		start := time.Now()
		if changed := a.Import(file.String(), importer.Answers{Changes: importer.Move, On: a.Today()}).Changed(); changed != rows {
			b.Fatalf("changed %d of %d", changed, rows)
		}
		return time.Since(start).Seconds()
	}
	for b.Loop() {
		small, large := apptest.Open(b), apptest.Open(b)
		for _, run := range []struct{ name, city string }{{"new", "Bonn"}, {"moved", "Beuel"}} {
			few, many := seconds(small, 5000, run.city), seconds(large, 50_000, run.city)
			b.ReportMetric(many/few, run.name+"-ratio")
			b.ReportMetric(50_000/many, run.name+"-rows/s")
		}
	}
}
