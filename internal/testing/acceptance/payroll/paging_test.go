package payroll_test

import (
	"fmt"
	"testing"

	"domicile/commands"
	"domicile/domain/handover"
	"domicile/internal/payroll"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// crowd registers people whose names sort as their numbers do, and returns a way to page through their first preview.
func crowd(t *testing.T, a *apptest.App, people int) (page func(after string) projections.Preview) {
	var steps []commands.Step
	for i := range people {
		steps = append(steps, commands.Step{commands.RegisterPerson{FamilyName: fmt.Sprintf("Quill %04d", i)}})
	}
	_, err := a.Commands.SendAll(t.Context(), commands.Options{}, steps)
	apptest.Must(t, err)
	position := int64(a.Events())
	return func(after string) projections.Preview {
		t.Helper()
		p, err := a.Reader.PreviewHandover(t.Context(), projections.PreviewQuery{
			Terms: handover.Terms{Through: apptest.Day("2026-06-30")}, Position: &position, Count: true, Paging: projections.Paging{After: after},
		})
		apptest.Must(t, err)
		return p
	}
}

func TestAFurtherPageOfAPreviewReadsOnlyItsOwnPeople(t *testing.T) {
	o := open(t)
	const people = 2 * payroll.Chunk
	page := crowd(t, o.App, people)
	first := page("")
	// Whoever looks for candidates again, or compares the last person, fails.
	o.Exec(`ALTER TABLE residences RENAME TO out_of_reach`)
	o.Exec(`ALTER TABLE events DISABLE TRIGGER USER`)
	o.Exec(`UPDATE events SET schema = 999 WHERE stream_id = (SELECT person_id FROM employees ORDER BY sort_name DESC LIMIT 1)`)

	second := page(first.Next)

	if got := second.Items[0].Who().Family; got != "Quill 0050" || len(second.Items) != 50 || second.Tally.Rows != people {
		t.Errorf("the page starts with %s, and has %d of %d rows", got, len(second.Items), second.Tally.Rows)
	}
}

func TestAnErasureBetweenTwoPagesOfAPreviewIsInItsCount(t *testing.T) {
	o := open(t)
	page := crowd(t, o.App, 60)
	first := page("")
	o.Send(commands.ErasePerson{Target: commands.Target{Person: first.Items[0].Person, Version: 1}})

	if second := page(first.Next); second.Tally.Rows != 59 || len(second.Items) != 10 {
		t.Errorf("the page has %d of %d rows", len(second.Items), second.Tally.Rows)
	}
}
