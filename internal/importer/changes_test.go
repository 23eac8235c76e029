package importer_test

import (
	"fmt"
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

const (
	home = "Number;Name;Street;Extra;Postcode;City;Country;Since\n"
	bonn = "1;Ada Okonte;Lindenweg 1;c/o Ferber;53111;Bonn;DE;"
	kiel = "1;Ada Okonte;Hafenstraße 2;;24103;Kiel;DE;"
)

var (
	asMoves       = importer.Answers{Changes: importer.Move, On: apptest.Day("2026-06-01")}
	asCorrections = importer.Answers{Changes: importer.Correction}
	leftAlone     = outcome{Unchanged: 1, Problems: []string{"2 import.other_address 1"}}
)

// choosing is the preview's choice for the first row.
func choosing(choice importer.Choice) importer.Answers {
	return importer.Answers{On: asMoves.On, Choices: map[int]importer.Choice{2: choice}}
}

func inBonn(t *testing.T) register {
	t.Helper()
	r := open(t)
	r.imports(home+bonn, plainly, outcome{Registered: 1})
	return r
}

// lived checks number 1's residences, each as "first day street|extra|city".
func (r register) lived(want ...string) {
	r.t.Helper()
	equal(r.t, want, r.Strings(`
		SELECT concat_ws(' ', since, street || '|' || extra || '|' || city) FROM residences
		WHERE person_id = $1 ORDER BY first_day`, r.target("1").Person))
}

// changed checks the types of the events after the registrations.
func (r register) changed(want ...string) {
	r.t.Helper()
	equal(r.t, want, r.Strings(`SELECT type FROM events WHERE stream_kind = 'person' AND version > 1 ORDER BY position`))
}

func TestAChangedAddressIsNeverGuessedAt(t *testing.T) {
	r := inBonn(t)

	r.imports(home+kiel+"2026-03-01", plainly, outcome{Refused: 1, Problems: []string{"2 import.needs_change 1"}})
	r.imports(home+kiel, importer.Answers{Changes: importer.Move}, outcome{Refused: 1, Problems: []string{"2 Since import.needs_date"}})
	r.imports(home+kiel, choosing(importer.Choice{Change: importer.LeaveOut}), outcome{Unchanged: 1})
}

func TestThePreviewOutweighsTheRowWhichOutweighsTheWordForAll(t *testing.T) {
	r := open(t)
	const file = "Number;Street;Postcode;City;Country;Änderung\n1;Weg 1;53111;%[1]s;DE;\n2;Weg 2;53111;%[1]s;DE;Korrektur\n3;Weg 3;53111;%[1]s;DE;move\n"
	r.imports("Number;Name;Street;Postcode;City;Country\n1;A;Weg 1;53111;Bon;DE\n2;B;Weg 2;53111;Bon;DE\n3;C;Weg 3;53111;Bon;DE\n", plainly, outcome{Registered: 3})
	answers := asMoves
	answers.Choices = map[int]importer.Choice{4: {Change: importer.Correction}}

	r.imports(fmt.Sprintf(file, "Bonn")+"4;;;;;typo\n", answers, outcome{Refused: 1, Problems: []string{"2 import.like_typo 1", "5 Änderung import.other_change", "5 family_name name.missing"}})
	r.imports(fmt.Sprintf(file, "Bonn"), answers, outcome{Moved: 1, Corrected: 2, Problems: []string{"2 import.like_typo 1"}})

	r.changed("PersonMoved", "AddressCorrected", "AddressCorrected")
}

func TestAMoveTakesItsOwnDayFirstAndInheritsNothing(t *testing.T) {
	r := inBonn(t)

	r.imports(home+kiel+"2026-03-01\n2;Bea Lind;Weg 2;;53111;Bonn;DE;", asMoves, outcome{Registered: 1, Moved: 1})
	r.imports("Number;Street;Postcode;City\n1;Am Münster 3;89073;Ulm", asMoves, outcome{Refused: 1, Problems: []string{"2 country import.no_country"}})
	r.imports(home+"1;Ada Okonte;Am Münster 3;;89073;Ulm;DE;", asMoves, outcome{Moved: 1})

	r.lived("Lindenweg 1|c/o Ferber|Bonn", "2026-03-01 Hafenstraße 2||Kiel", "2026-06-01 Am Münster 3||Ulm")
	equal(t, []string{"", ""}, r.stored("since")) // the day for all never dates a new person's address
}

func TestACorrectionKeepsAnAbsentColumnAndEmptiesABlankCell(t *testing.T) {
	r := inBonn(t)

	r.imports("Number;Street;No.\n1;Lindenweg;11", importer.Answers{Changes: importer.Correction, Country: "US"}, outcome{Corrected: 1})
	r.lived("Lindenweg 11|c/o Ferber|Bonn")
	r.imports(home+"1;Ada Okonte;Lindenweg 11;;53111;Bonn;DE;", asCorrections, outcome{Corrected: 1})
	r.lived("Lindenweg 11||Bonn")
}

func TestACorrectionMendsTheResidenceOfItsDay(t *testing.T) {
	r := inBonn(t)
	r.imports(home+kiel, asMoves, outcome{Moved: 1})
	const former = home + "1;Ada Okonte;Lindenweg 7;;53111;Bonn;DE;2025-01-01"

	r.imports(former, asCorrections, outcome{Corrected: 1})
	r.imports(home+"1;Ada Okonte;Hafenstraße 20;;24103;Kiel;DE;", asCorrections, outcome{Corrected: 1})
	r.imports(former, asCorrections, leftAlone)

	r.lived("Lindenweg 7||Bonn", "2026-06-01 Hafenstraße 20||Kiel")
}

func TestTheSameFileTwiceLeavesNoEvent(t *testing.T) {
	for since, second := range map[string]outcome{"": {Unchanged: 1}, "2026-03-01": {Unchanged: 1}, "2026-09-01": leftAlone} {
		t.Run(since, func(t *testing.T) {
			r := inBonn(t)
			r.imports(home+kiel+since, asMoves, outcome{Moved: 1})
			r.imports(home+kiel+since, asMoves, second)
		})
	}
}

func TestLastYearsFileChangesNothingBack(t *testing.T) {
	r := open(t)
	const old = "Number;Name;Street;Postcode;City;Country;Since;Department\n" +
		"1;Ada Okonte;Weg 1;53111;Bonn;DE;%[1]s;Sales\n2;Bea Lind;Wgeg 2;53111;Bonn;DE;%[1]s;Sales\n" +
		"3;Cem Aydin;Weg 3;53111;Bonn;DE;%[1]s;Sales\n"
	r.imports(fmt.Sprintf(old, "2020-01-01"), plainly, outcome{Registered: 3})
	r.Send(commands.MovePerson{Target: r.target("1"), Address: apptest.Kiel, On: "2026-01-01"})
	r.Send(commands.CorrectAddress{Target: r.target("2"), Residence: r.Person(r.target("2").Person).Timeline()[0].ID.String(), Address: apptest.Bonn})
	r.Send(commands.Transfer{Target: r.target("3"), Department: new("Legal"), On: "2026-01-01"})
	want := outcome{Unchanged: 3, Problems: []string{"2 import.other_address 1", "3 import.other_address 2", "4 import.outdated 3"}}

	for _, since := range []string{"", "2020-01-01"} {
		for _, answers := range []importer.Answers{plainly, asMoves, asCorrections} {
			r.imports(fmt.Sprintf(old, since), answers, want)
		}
	}
}

func TestAFutureOrRetractedAddressIsLeftAlone(t *testing.T) {
	r := inBonn(t)
	planned := r.Send(commands.MovePerson{Target: r.target("1"), Address: apptest.Kiel, On: "2026-09-01"})

	r.imports(home+kiel, asMoves, leftAlone)
	r.imports(home+kiel+"2026-08-01", asMoves, leftAlone)
	r.Send(commands.Undo{Target: apptest.After(planned), Change: planned.Version})
	r.imports(home+kiel+"2026-09-01", asMoves, leftAlone)
	r.imports(home+kiel+"2026-10-01", asMoves, outcome{Moved: 1})
}

func TestMovingBackNeedsTheRowsOwnDayOrThePreview(t *testing.T) {
	for name, back := range map[string]func(register){
		"own day": func(r register) { r.imports(home+bonn+"2026-06-01", asMoves, outcome{Moved: 1}) },
		"preview": func(r register) {
			r.imports(home+bonn, choosing(importer.Choice{Change: importer.Move}), outcome{Moved: 1})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := inBonn(t)
			r.imports(home+kiel+"2026-01-01", asMoves, outcome{Moved: 1})
			r.imports(home+bonn, asMoves, leftAlone)
			r.imports(home+bonn+"2026-06-01", asCorrections, leftAlone)

			back(r)

			r.lived("Lindenweg 1|c/o Ferber|Bonn", "2026-01-01 Hafenstraße 2||Kiel", "2026-06-01 Lindenweg 1|c/o Ferber|Bonn")
		})
	}
}

func TestWhatASpreadsheetDoesToAnAddressIsNoMove(t *testing.T) {
	r := open(t)
	r.imports(home+"1;Ada Okonte;Hauptstraße 1-3;;01067;Dresden;DE;", plainly, outcome{Registered: 1})

	r.imports(home+"1;Okonte, Ada;Hauptstraße  1-3;;1067;Dresden;Germany;", asCorrections, outcome{Unchanged: 1})
	r.imports(home+"1;Ada Okonte;HAUPTSTRASSE 1-3;;01067;DRESDEN;DE;", asMoves, outcome{Unchanged: 1, Problems: []string{"2 import.spelling 1"}})
	r.imports(home+"1;Ada Okonte;Hauptstraße 1-3;;01067;Dresden;DE;2020-01-01", asMoves, outcome{Unchanged: 1, Problems: []string{"2 import.differs 1"}})
	r.imports(home+"1;Ada Okonte;Hauptstraße 13;;01067;Dresden;DE;", asMoves, outcome{Moved: 1, Problems: []string{"2 import.like_typo 1"}})
}

func TestAFirstAddressNeedsNoWord(t *testing.T) {
	r := open(t)
	r.imports("Number;Name\n1;Ada Okonte", plainly, outcome{Registered: 1})

	r.imports(home+kiel, importer.Answers{On: asMoves.On}, outcome{Updated: 1})

	r.lived("Hafenstraße 2||Kiel")
}

func TestDetailsFollowTheSameWord(t *testing.T) {
	r := open(t)
	const details = "Number;First name;Last name;Email;Department;Pay group;Street;Postcode;City;Country;Since\n"
	const address = ";Weg 1;53111;Bonn;DE;2020-01-01"
	r.imports(details+"1;Ada;Okonte;ada@example.org;Sales;A"+address, plainly, outcome{Registered: 1})

	r.imports(details+"1;;;;;"+address, asCorrections, outcome{Unchanged: 1})
	r.imports(details+"1;Ada;Okonte;okonte@example.org;Sales;A"+address, plainly, outcome{Updated: 1})
	r.imports(details+"1;Ada;Lind;;Legal;A"+address, plainly, outcome{Refused: 1, Problems: []string{"2 import.needs_change 1"}})
	r.imports(details+"1;Ada;Lind;;Legal;A"+address, asMoves, outcome{Updated: 1, Problems: []string{"2 Department value.new"}})
	r.imports("Number;Last name;Pay group\n1;Lindt;B", asCorrections, outcome{Updated: 1, Problems: []string{"2 Pay group value.new"}})

	r.changed("EmailChanged", "NameChanged", "PersonTransferred", "DetailsCorrected")
	// The transfer left the group alone, so it was wrong from the start.
	equal(t, []string{"0001-01-01 Ada Okonte Sales B", "2026-06-01 Ada Lindt Legal B"},
		r.Strings(`SELECT concat_ws(' ', first_day, given_name, family_name, department, payroll_group) FROM employees ORDER BY first_day`))
}

func TestEmploymentFollowsTheFile(t *testing.T) {
	r := open(t)
	updates := func(hired, left string, want outcome) {
		t.Helper()
		r.imports("Number;Name;Hired;Left\n1;Ada Okonte;"+hired+";"+left, plainly, want)
	}
	updates("", "31.12.9999", outcome{Registered: 1})
	updates("2010-01-01", "2015-06-30", outcome{Updated: 1})
	updates("2010-01-01", "", outcome{Unchanged: 1})
	updates("2010-01-01", "2015-09-30", outcome{Updated: 1})
	updates("2010-01-01", "2015-06-30", outcome{Unchanged: 1, Problems: []string{"2 import.outdated 1"}})
	updates("2018-01-01", "2015-09-30", outcome{Updated: 1})
	updates("2019-01-01", "", outcome{Unchanged: 1, Problems: []string{"2 import.differs 1"}})
	updates("2018-01-01", "2017-01-01", outcome{Refused: 1, Problems: []string{"2 Left employment.ends_before_start"}})
	updates("2024-01-01", "2022-12-31", outcome{Updated: 1})
	updates("2010-01-01", "2015-09-30", outcome{Unchanged: 1})

	var periods []string
	for _, e := range r.Person(r.target("1").Person).Employments() {
		periods = append(periods, fmt.Sprint(e.HiredOn, " ", e.Period().Last))
	}
	equal(t, []string{"2010-01-01 2015-09-30", "2018-01-01 2022-12-31", "2024-01-01 9999-12-31"}, periods)
}

func TestThePreviewSaysSamePersonOrNamesake(t *testing.T) {
	r := inBonn(t)
	const renumbered = home + "77;Ada Okonte;Lindenweg 1;c/o Ferber;53111;Bonn;DE;"

	r.imports(renumbered, choosing(importer.Choice{Identity: importer.SamePerson}), outcome{Updated: 1})
	r.imports(home+kiel[1:], choosing(importer.Choice{Identity: importer.SamePerson, Change: importer.Move}), outcome{Moved: 1})
	r.imports(home+";Ada Okonte;Weg 9;;53111;Bonn;DE;", choosing(importer.Choice{Identity: importer.Namesake}), outcome{Registered: 1})

	r.changed("NumberChanged", "PersonMoved", "MarkedDistinct")
}

func TestALeaverWithAPlannedRehireIsMissingAsANewHireIs(t *testing.T) {
	r := open(t)
	r.imports("Number;Name;Left\n1;Ada Okonte;\n4;Dan Roth;2020-01-01", plainly, outcome{Registered: 2})
	r.Send(commands.ResumeEmployment{Target: r.target("4"), On: r.Today().AddDays(30).String()})

	missing := r.Import("Number;Name\n1;Ada Okonte", plainly).Missing

	if len(missing) != 1 || missing[0].Number != "4" {
		t.Errorf("missing are %+v", missing)
	}
}

func TestPeopleMissingFromTheFileAreListedAndNeverEnded(t *testing.T) {
	r := open(t)
	r.imports("Number;Name;Left\n1;Ada Okonte;\n10;Bea Lind;\n9;Ada Okonte;\n4;Dan Roth;2020-01-01", plainly, outcome{Registered: 4})

	result := r.Import("Number;Name\n1;Ada Okonte", plainly)

	var missing []string
	for _, someone := range result.Missing {
		missing = append(missing, someone.Number)
	}
	equal(t, []string{"9", "10"}, missing)
	r.changed("EmploymentEnded")
}
