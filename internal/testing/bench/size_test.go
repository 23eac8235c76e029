package bench_test

import (
	"fmt"
	"testing"

	"domicile/internal/testing/apptest"
)

// BenchmarkSize sets the whole database against its table of events with their indexes, and names what takes the most.
func BenchmarkSize(b *testing.B) {
	a := apptest.OpenAt(b, urlOf(b, register(b, chosen().people)))
	a.CatchUp()
	megabytes := func(bytes string) float64 { return float64(a.Count(`SELECT `+bytes)) / 1e6 }
	all, log := megabytes(`pg_database_size(current_database())`), megabytes(`pg_total_relation_size('events')`)
	fmt.Printf("%-46s %6.2f  %.0f against %.0f MB\n", "The database's size against its events", all/log, all, log)

	for _, largest := range []struct{ what, kind, size string }{
		{"tables, with their indexes", "r", "pg_total_relation_size"},
		{"indexes", "i", "pg_relation_size"},
	} {
		fmt.Printf("  The largest %s:\n", largest.what)
		for _, line := range a.Strings(fmt.Sprintf(`
			SELECT format('%%6s MB  %%s', round(size / 1e6, 1), relname) FROM pg_class, %s(oid) AS size
			WHERE relkind = '%s' AND relnamespace = current_schema()::regnamespace ORDER BY size DESC LIMIT 15`, largest.size, largest.kind)) {
			fmt.Println("  ", line)
		}
	}
}
