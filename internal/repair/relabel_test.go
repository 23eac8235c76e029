package repair_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/picklist"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func department(from, to string) repair.Relabel {
	return repair.Relabel{Fact: "department", From: from, To: to}
}

// departments lists each phase as "number first-day department".
func (r register) departments() []string {
	return r.Strings(`SELECT concat_ws(' ', number, nullif(first_day, '0001-01-01'), department) FROM employees ORDER BY number, first_day`)
}

func (r register) transfer(number, department, on string) {
	r.Send(commands.Transfer{Target: r.target(number), Department: &department, On: on})
}

func TestRelabellingReachesThePastThePlannedAndLeavers(t *testing.T) {
	r := open(t)
	for number, department := range map[string]string{"1": "Sales", "2": "IT", "3": "Sales", "4": "IT"} {
		r.Send(commands.RegisterPerson{Number: number, FamilyName: "Quill", Department: department})
	}
	r.transfer("1", "IT", "2025-01-01")
	r.transfer("1", "Sales", "2026-01-01")
	r.transfer("1", "Legal", "2026-03-01")
	retracted := r.Person(r.target("1").Person).Assignments()[2].ID.String()
	r.Send(commands.RetractTransfer{Target: r.target("1"), Transfer: retracted})
	r.transfer("2", "Sales", "2027-01-01")
	r.Send(commands.EndEmployment{Target: r.target("3"), On: "2024-12-31"})
	before := r.departments()

	renamed := r.run(department("Sales", " Field  sales"), repair.Options{}, counts{Changed: 3})
	equal(t, []string{
		"1 Field sales", "1 2025-01-01 IT", "1 2026-03-01 Legal", "2 IT", "2 2027-01-01 Field sales", "3 Field sales", "3 2025-01-01 Field sales", "4 IT",
	}, r.departments())
	r.run(department("Sales", "Field sales"), repair.Options{}, counts{})

	undone := r.undo(renamed, counts{Changed: 3})
	equal(t, before, r.departments())
	r.undo(undone, counts{Changed: 3})
	r.Send(commands.ReinstateTransfer{Target: r.target("1"), Transfer: retracted})
	equal(t, "1 2026-01-01 Field sales", r.departments()[2])
	equal(t, 0, r.Count(`SELECT count(*) FROM events WHERE stream_kind = 'handover'`))
}

func TestEveryPickListCanBeRespelledAndUnited(t *testing.T) {
	r := open(t)
	all := func(value string) commands.Command {
		return commands.WithFacts(commands.RegisterPerson{FamilyName: "Quill"}, func(f domain.Fact) *string {
			if f.Group() != domain.InAssignment {
				return nil
			}
			return &value
		})
	}
	people := []uuid.UUID{r.Send(all("north")).Person, r.Send(all("NORTH")).Person, r.Send(all("Nort")).Person}
	for _, fact := range picklist.Facts() {
		r.run(repair.Relabel{Fact: fact.Name, From: "north", To: "North"}, repair.Options{}, counts{Changed: 2})
		r.run(repair.Relabel{Fact: fact.Name, From: "Nort", To: "no rth"}, repair.Options{}, counts{Changed: 1})
		for _, id := range people {
			equal(t, "North", fact.Of(r.Person(id).DetailsOn(r.Today())))
		}
	}
}

func TestOnlyACorrectionOfTheSameValueHindersTheUndoOfARelabelling(t *testing.T) {
	r := open(t)
	for _, number := range []string{"1", "2", "3"} {
		r.Send(commands.RegisterPerson{Number: number, FamilyName: "Quill", Department: "Sales", Address: apptest.Bonn})
	}
	renamed := r.run(department("Sales", "Trade"), repair.Options{}, counts{Changed: 3})
	r.Send(commands.MovePerson{Target: r.target("1"), Address: apptest.Kiel, On: "2026-05-01"})
	r.Send(commands.CorrectDetails{Target: r.target("1"), PayrollGroup: new("Monthly")})
	r.transfer("2", "IT", "2026-05-01")
	r.Send(commands.CorrectDetails{Target: r.target("3"), Department: new("Legal")})

	r.undo(renamed, counts{Changed: 2, LeftAlone: 1})
	equal(t, []string{"1 Sales", "2 Sales", "2 2026-05-01 IT", "3 Legal"}, r.departments())
	equal(t, "Monthly", r.Person(r.target("1").Person).DetailsOn(r.Today()).Assignment.PayrollGroup)
}

func TestABadRelabellingIsRefused(t *testing.T) {
	r := open(t)
	r.Send(commands.RegisterPerson{FamilyName: "Quill", Department: "Sales"})
	r.refuses(repair.Relabel{Fact: "email", From: "a", To: "b"}, repair.Options{}, "fact relabel.fact")
	r.refuses(department("", " "), repair.Options{}, "value relabel.no_value", "new_value relabel.no_name")
	r.refuses(department("Sales", "Sales "), repair.Options{}, "new_value relabel.same")
	r.refuses(department("Sales", "a\x00"), repair.Options{}, "new_value text.unreadable")
}
