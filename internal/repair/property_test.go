package repair_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"domicile/internal/eventstore"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

// anyFile draws from few values, so that its rows meet the people and the values of earlier files.
func anyFile(round int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string {
		one := func(values ...string) string { return rapid.SampledFrom(values).Draw(t, "cell") }
		var file strings.Builder
		file.WriteString("Number;Given name;Family name;E-mail;Department;Hired;Left;Street;Postcode;City;Country;Since;Change\n")
		for i := range 12 {
			person := fmt.Sprint(round, "x", i)
			fmt.Fprintln(&file, strings.Join([]string{
				one(person, person, person, "N"+person, ""), "Ada" + person, one("Quill", "Quill", "Marsh"),
				one("", person+"@example.org", person+"@example.org", person+"@example.com"), one("", "Sales", "Stores"),
				one("", "", "2020-01-01", "2021-01-01", "2026-05-01"), one("", "", "2025-06-30", "2026-03-31"),
				one(";;;", "Lindenweg 1;53111;Bonn;DE", "Hafenstraße 2;24103;Kiel;DE", "Weg 5;1067;Dresden;DE"),
				one("", "", "2024-01-01", "2026-09-01"), one("move", "move", "correction"),
			}, ";"))
		}
		return file.String()
	})
}

func (r register) everyone() map[uuid.UUID]string {
	r.t.Helper()
	ids, err := eventstore.StreamsAfter(r.t.Context(), r.Pool, eventstore.PersonKind, uuid.Nil, 10_000)
	apptest.Must(r.t, err)
	people, err := r.Store.People(r.t.Context(), ids)
	apptest.Must(r.t, err)
	facts := map[uuid.UUID]string{}
	for _, p := range people {
		facts[p.ID()] = factsOf(p)
	}
	maps.DeleteFunc(facts, func(_ uuid.UUID, said string) bool { return said == "" })
	return facts
}

func TestAnyImportAndItsUndoLeaveEveryoneAsBefore(t *testing.T) {
	r := open(t)
	answers := importer.Answers{On: apptest.Day("2026-06-01"), SkipInvalid: true, Choices: map[int]importer.Choice{}}
	for row := range 14 {
		answers.Choices[row] = importer.Choice{Identity: importer.SamePerson} // which gives people new numbers
	}
	for step := range 24 {
		file, before := anyFile(step/4).Example(apptest.Seed()*1000+step), r.everyone()
		imported := r.Import(file, answers)
		if !imported.Begun() {
			continue
		}
		undone := r.Repair(repair.Undo{Batch: imported.Batch})
		equal(t, imported.Changed(), undone.Tally.Changed())
		equal(t, before, r.everyone())
		equal(t, imported.Tally, r.Import(file, answers).Tally)
		if t.Failed() {
			t.Fatalf("step %d imported:\n%s", step, file)
		}
	}
	equal(t, []string{
		"AddressCorrected", "DetailsCorrected", "EmailChanged", "EmploymentDatesCorrected", "EmploymentEnded", "EmploymentResumed",
		"NameChanged", "NumberChanged", "PersonMoved", "PersonRegistered", "PersonTransferred",
	}, r.Strings(`SELECT DISTINCT type FROM events WHERE position IN (SELECT reverses FROM events) ORDER BY 1`))
}
