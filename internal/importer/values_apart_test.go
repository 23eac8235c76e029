package importer_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func TestACorrectionMendsTheResidenceThatItResembles(t *testing.T) {
	for name, tt := range map[string]struct {
		moved, since string
		answers      importer.Answers
	}{
		"set in the preview, with a day for the moves": {"2026-06-10", "", choosing(importer.Choice{Change: importer.Correction})},
		"with an earlier day of its own":               {"2026-06-10", "2026-06-01", asCorrections},
		"a planned one":                                {"2026-09-01", "", asCorrections},
	} {
		t.Run(name, func(t *testing.T) {
			r := inBonn(t)
			typo := apptest.Kiel
			typo.Street = "Hafnweg 4"
			r.Send(commands.MovePerson{Target: r.target("1"), Address: typo, On: tt.moved})

			r.imports(home+"1;Ada Okonte;Hafenweg 4;;24103;Kiel;DE;"+tt.since, tt.answers, outcome{Corrected: 1})

			r.lived("Lindenweg 1|c/o Ferber|Bonn", tt.moved+" Hafenweg 4||Kiel")
		})
	}
}

func TestACorrectionThatResemblesNoResidenceMendsTodays(t *testing.T) {
	r := inBonn(t)
	r.Send(commands.MovePerson{Target: r.target("1"), Address: apptest.Kiel, On: "2026-06-10"})

	r.imports(home+"1;Ada Okonte;Kaiserplatz 9;;53111;Bonn;DE;", choosing(importer.Choice{Change: importer.Correction}), outcome{Corrected: 1})

	r.lived("Lindenweg 1|c/o Ferber|Bonn", "2026-06-10 Kaiserplatz 9||Bonn")
}

func TestAnAddressThatIsLeftAloneKeepsNothingElseOut(t *testing.T) {
	const file = "Number;Street;Extra;Postcode;City;Country;Since;Department;Left on\n"
	const inBonnRow, rest = "1;Lindenweg 1;c/o Ferber;53111;Bonn;DE;", ";Legal;2026-12-31"
	residence := func(r register) string { return r.Person(r.target("1").Person).Timeline()[0].ID.String() }
	for name, tt := range map[string]struct {
		row    string
		before func(register) commands.Command
	}{
		"planned": {"1;Hafenstraße 2;;24103;Kiel;DE;2026-09-01", func(r register) commands.Command {
			return commands.MovePerson{Target: r.target("1"), Address: apptest.Kiel, On: "2026-09-01"}
		}},
		"former": {inBonnRow, func(r register) commands.Command {
			return commands.MovePerson{Target: r.target("1"), Address: apptest.Kiel, On: "2026-01-01"}
		}},
		"mended": {inBonnRow, func(r register) commands.Command {
			return commands.CorrectAddress{Target: r.target("1"), Residence: residence(r), Address: apptest.Bonn}
		}},
		"renamed": {inBonnRow, func(r register) commands.Command {
			return commands.RenameAddress{Target: r.target("1"), Residence: residence(r), Address: apptest.Ulm, On: "2026-01-01"}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := inBonn(t)
			r.Send(tt.before(r))
			addresses := r.Person(r.target("1").Person).Timeline()

			// A script that says nothing about changes still runs, and hears what is left.
			r.imports(file+tt.row+rest, plainly, outcome{Updated: 1, Problems: []string{"2 import.other_address 1", "2 import.needs_change 1"}})
			r.imports(file+tt.row+rest, asMoves, outcome{Updated: 1, Problems: leftAlone.Problems})

			p := r.Person(r.target("1").Person)
			equal(t, addresses, p.Timeline())
			equal(t, "2026-06-01 Legal 2026-12-31", p.Assignments()[1].From.String()+" "+p.Assignments()[1].Value.Department+" "+p.Employments()[0].LeftOn.String())
		})
	}
}

func TestANewGivenNameKeepsAPlannedFamilyName(t *testing.T) {
	r := inBonn(t)
	r.Send(commands.ChangeName{Target: r.target("1"), GivenName: "Ada", FamilyName: "Reed", On: "2026-08-01"})

	r.imports("Number;Name;Since\n1;Adah Okonte;2026-09-01", asMoves, outcome{Updated: 1, Problems: []string{"2 import.like_typo 1"}})

	equal(t, "Adah Reed", r.Person(r.target("1").Person).DetailsOn(apptest.Day("2026-09-01")).Name.Full())
}

func TestACorrectionInAFileUndoesNoNewerOne(t *testing.T) {
	r := inBonn(t)
	mended := apptest.Bonn
	mended.Street, mended.PostalCode = "Linderweg 1", "53113"
	r.Send(commands.CorrectAddress{Target: r.target("1"), Residence: r.Person(r.target("1").Person).Timeline()[0].ID.String(), Address: mended})
	const file = home + "1;Ada Okonte;Lindenweg 13;c/o Ferber;53111;Bonn;DE;"
	outdated := []string{"2 import.outdated 1"}

	r.imports(file, asCorrections, outcome{Corrected: 1, Problems: outdated})
	r.imports(file, asCorrections, outcome{Unchanged: 1, Problems: outdated})
	r.lived("Linderweg 13||Bonn")
	equal(t, "53113", r.Person(r.target("1").Person).Timeline()[0].Wordings[0].Address.PostalCode)

	r.imports(file, choosing(importer.Choice{Change: importer.Correction}), outcome{Corrected: 1})
	r.lived("Lindenweg 13|c/o Ferber|Bonn")
}
