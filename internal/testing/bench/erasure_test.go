package bench_test

import (
	"fmt"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// BenchmarkErasure sets a retention run in one register against that in a register a tenth as large. Each was imported,
// undone and imported again, so everybody has a retracted double. A tenth of the people are erased. Linear is 10.
func BenchmarkErasure(b *testing.B) {
	few := chosen().few
	compare(fmt.Sprintf("Erasing a tenth of %d against of %d", 10*few, few), "s", erasingATenth(b, 10*few), erasingATenth(b, few))
}

func erasingATenth(b *testing.B, people int) func() float64 {
	lines := strings.Split(strings.TrimSpace(staffFile(people)), "\n")
	for i := range lines {
		switch {
		case i == 0:
			lines[i] += ";Left on"
		case i%10 == 0:
			lines[i] += ";2020-12-31"
		default:
			lines[i] += ";"
		}
	}
	file, name := strings.Join(lines, "\n"), fmt.Sprint("twice_", people)
	a := apptest.OpenAt(b, copyOf(b, "template0", name))
	a.Repair(repair.Undo{Batch: a.Import(file, importer.Answers{}).Batch})
	a.Import(file, importer.Answers{})
	a.Do(commands.SetRetention{Years: "1"})
	a.Exec(`VACUUM ANALYZE`)
	due, err := a.Reader.Retention(b.Context(), projections.RetentionQuery{Today: a.Today(), Paging: projections.Paging{Limit: people}})
	apptest.Must(b, err)
	a.Close()
	var run commands.EraseLeavers
	for _, l := range due.Items {
		run.People = append(run.People, commands.Leaver{Person: l.Person, Version: l.Version})
	}

	return func() float64 {
		a := apptest.OpenAt(b, copyOf(b, name, "ours"))
		defer a.Close()
		took := timed(func() {
			_, err := a.Commands.EraseLeavers(b.Context(), run)
			apptest.Must(b, err)
		})
		if erased := a.Count(`SELECT count(*) FROM events WHERE type = 'PersonErased'`); erased != 2*people/10 {
			b.Fatalf("%d of %d people and their doubles were erased", erased, people)
		}
		return took.Seconds()
	}
}
