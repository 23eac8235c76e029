package erasure_test

import (
	"slices"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestADumpHoldsNothingOfABlankedAddress(t *testing.T) {
	o := open(t)
	person, _ := o.life()
	wrong := o.Person(person).Timeline()[1]
	on := func() commands.Target { return o.on(person, "") }
	o.Send(commands.RetractRenaming{Target: on(), Renaming: wrong.Wordings[1].ID.String()})
	o.Send(commands.ReinstateRenaming{Target: on(), Renaming: wrong.Wordings[1].ID.String()})
	o.Send(commands.ChangeEmail{Target: o.on(person, "Letter from Zweitlingsweg"), Email: ""})
	o.CatchUp()
	gone := []string{"Tippfehl", "Zweitlings", "Umtauf"}
	o.holdsAll(gone...)
	before := o.Strings(skeleton)

	blanking := o.Send(commands.RedactAddress{Target: o.on(person, "Umtaufweg 1 is Ben's"), Residence: wrong.ID.String()})

	o.holdsNone(gone...)
	if found := o.InDump("2019-07-23"); !slices.Equal(found, []string{"handover_rows: 2019-07-23"}) {
		t.Errorf("only payroll needs its first day, to drop it, but the dump holds %q", found)
	}
	o.holdsAll(slices.DeleteFunc(slices.Clone(theirs), func(value string) bool { return slices.Contains(gone, value) })...)
	if !slices.Equal(before, o.Strings(skeleton)[:len(before)]) {
		t.Error("positions, versions or authors have changed")
	}
	if timeline := o.Person(person).Timeline(); len(timeline) != 2 || timeline[0].Until != apptest.Day("2022-12-31") {
		t.Errorf("the residence before it does not run on: %+v", timeline)
	}
	o.refuses(commands.Undo{Target: on(), Change: blanking.Version}, "undo.final")
	o.refuses(commands.Undo{Target: on(), Change: blanking.Version - 2}, "undo.final")
	o.refuses(commands.ReinstateMove{Target: on(), Residence: wrong.ID.String()}, "item.unknown")
	o.refuses(commands.RedactAddress{Target: on(), Residence: wrong.ID.String()}, "item.unknown")
}

func TestBlankingReachesRegistrationsRequestsAndRetractedMoves(t *testing.T) {
	o := open(t)
	person, _ := o.life()
	history, err := o.Store.History(t.Context(), person)
	apptest.Must(t, err)

	for _, trail := range history.Trails() {
		o.Send(commands.RedactAddress{Target: o.on(person, ""), Residence: trail.Residence.String()})
	}

	o.holdsNone("Erstlings", "Tippfehl", "Zweitlings", "Umtauf", "Irrgangs", "Wunsch")
	o.holdsAll("Vormalsky", "ZQ-90417", "Abgelehnt", "Offenlings")
	if p := o.Person(person); !p.Listed() || len(p.Timeline()) > 0 {
		t.Errorf("the person is listed: %t, and lives at %+v", p.Listed(), p.Timeline())
	}

	o.Send(commands.ErasePerson{Target: o.on(person, "")})
	o.holdsNone(theirs...)
}

func TestBlankingTakesARequestThatSpellsTheAddressOtherwise(t *testing.T) {
	o := open(t)
	person := o.Send(commands.RegisterPerson{Number: "1", FamilyName: "Quill", Address: apptest.Bonn}).Person
	account := o.Do(commands.Invite{UserName: "quill", Role: "employee", Number: "1"}).ID
	wish := apptest.Kiel
	wish.Street = "Hafenstr. 2"
	asked := o.ask(person, account, wish, "2026-03-01", "")
	o.Send(commands.MovePerson{Target: o.on(person, ""), Address: apptest.Kiel, On: "2026-03-01"})
	o.Do(commands.CloseRequestAsDone{RequestTarget: asked})

	o.Send(commands.RedactAddress{Target: o.on(person, ""), Residence: o.Person(person).Timeline()[1].ID.String()})

	o.holdsNone("Hafenstr")
}
