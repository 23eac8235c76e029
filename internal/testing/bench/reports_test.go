package bench_test

import (
	"fmt"
	"testing"

	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// BenchmarkReports is BenchmarkPages for each report's first page, per row of all its pages.
func BenchmarkReports(b *testing.B) {
	many, few := openToRead(b, chosen().many), openToRead(b, chosen().few)
	for _, report := range []struct {
		name string
		rows func(readOffice) float64
	}{
		{"moves", rowsOf(projections.AllMonths(projections.MovesQuery{Period: domain.Always()}))},
		{"headcount", rowsOf(projections.AllCities(projections.HeadcountQuery{On: few.Today()}))},
		{"relocations", rowsOf(projections.AllRoutes(projections.RelocationsQuery{Period: domain.Always()}))},
		{"data-quality", rowsOf(projections.AllFindings(projections.DataQualityQuery{Today: few.Today()}))},
	} {
		b.Run(report.name, func(b *testing.B) {
			perRow := func(o readOffice) func() float64 {
				rows := report.rows(o)
				return func() float64 { return 1000 * o.time(fixed("/reports/"+report.name)) / rows }
			}
			compare(b.Name(), fmt.Sprintf("µs a row, of %.0f and %.0f", report.rows(many), report.rows(few)), perRow(many), perRow(few))
		})
	}
}

// BenchmarkRoutes sets the first page of Relocations, which has the most rows of any report, against that of a list.
func BenchmarkRoutes(b *testing.B) {
	o := openToRead(b, chosen().many)
	compare("Relocations against a list's first page", "ms",
		func() float64 { return o.time(fixed("/reports/relocations")) }, func() float64 { return o.time(fixed("/people")) })
}

func rowsOf[T any](listing projections.Listing[T]) func(readOffice) float64 {
	return func(o readOffice) (rows float64) {
		_, err := listing.Each(o.b.Context(), o.Reader, func(T, projections.Freshness) error {
			rows++
			return nil
		})
		apptest.Must(o.b, err)
		return rows
	}
}
