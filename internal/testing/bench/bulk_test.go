package bench_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// BenchmarkRebuild sets a rebuild into empty tables against reading and decoding the log, and a COPY of the same rows.
func BenchmarkRebuild(b *testing.B) {
	a := apptest.OpenAt(b, copyOf(b, register(b, chosen().people), "ours"))
	tables := a.DerivedTables()
	rows := dump(b, a, tables)
	fromEmpty := func(fill func()) func() float64 {
		return func() float64 {
			a.Exec(`TRUNCATE ` + strings.Join(tables, ", ") + `; CHECKPOINT`)
			return timed(fill).Seconds()
		}
	}
	compare("Rebuilding against decoding and COPY", "s", fromEmpty(a.Rebuild), fromEmpty(func() {
		for ids, err := range eventstore.Streams(b.Context(), a.Pool, eventstore.PersonKind, 2000) {
			apptest.Must(b, err)
			_, err = eventstore.Histories(b.Context(), a.Pool, ids, eventstore.Latest)
			apptest.Must(b, err)
		}
		rows.copyInto(b, a)
	}))
}

// BenchmarkImport sets an import into an empty register, from the file's bytes on, against a COPY of what it stores.
// It also sets the time in which the reports then catch up against the import's.
func BenchmarkImport(b *testing.B) {
	file, stored := staffFile(chosen().people), dumped(nil)
	inEmpty := func(fill func(*apptest.App) float64) float64 {
		a := apptest.OpenAt(b, copyOf(b, "template0", "ours"))
		defer a.Close()
		a.Exec(`CHECKPOINT`)
		return fill(a)
	}
	var catchingUp series
	importing := func(a *apptest.App) float64 {
		took := timed(func() {
			if changed := a.Import(file, importer.Answers{}).Changed(); changed != chosen().people {
				b.Fatalf("imported %d people", changed)
			}
		}).Seconds()
		if stored == nil {
			stored = dump(b, a, slices.Concat([]string{"events", "receipts"}, a.DerivedTables()))
		}
		catchingUp.add(timed(a.CatchUp).Seconds(), took)
		return took
	}
	copying := func(a *apptest.App) float64 { return timed(func() { stored.copyInto(b, a) }).Seconds() }
	compare("Importing against COPY", "s", func() float64 { return inEmpty(importing) }, func() float64 { return inEmpty(copying) })
	catchingUp.print("The reports after an import, against it", "s")
}

func staffFile(people int) string {
	var file strings.Builder
	file.WriteString("Number;Given name;Family name;Email;Department;Payroll group;Hired on;Street;Postcode;City;Country\n")
	dice := rand.New(rand.NewPCG(1, 3))
	for person := range people {
		name, job, a := anyName(dice), anyAssignment(dice), anyAddress(dice)
		fmt.Fprintf(&file, "%s;%s;%s;%[1]s@example.org;%[4]s;%s;2020-01-01;%s;%s;%s;%s\n",
			numberOf(person), name.Given, name.Family, job.Department, job.PayrollGroup, a.Street, a.PostalCode, a.City, a.Country)
	}
	return file.String()
}

// dumped holds tables in COPY's binary format.
type dumped []dumpedTable

type dumpedTable struct {
	name string
	rows []byte
}

func dump(b *testing.B, a *apptest.App, tables []string) (d dumped) {
	for _, table := range tables {
		var rows bytes.Buffer
		apptest.Must(b, a.Pool.AcquireFunc(b.Context(), func(conn *pgxpool.Conn) error {
			_, err := conn.Conn().PgConn().CopyTo(b.Context(), &rows, `COPY `+table+` TO STDOUT (FORMAT binary)`)
			return err
		}))
		d = append(d, dumpedTable{table, rows.Bytes()})
	}
	return d
}

func (d dumped) copyInto(b *testing.B, a *apptest.App) {
	for _, table := range d {
		apptest.Must(b, a.Pool.AcquireFunc(b.Context(), func(conn *pgxpool.Conn) error {
			_, err := conn.Conn().PgConn().CopyFrom(b.Context(), bytes.NewReader(table.rows), `COPY `+table.name+` FROM STDIN (FORMAT binary)`)
			return err
		}))
	}
}
