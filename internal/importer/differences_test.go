package importer_test

import (
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

const monthly = "Number;First name;Last name;Department;Street;Postcode;City;Country;Since;Left on\n"

var asProposed = importer.Answers{Changes: importer.AsProposed, On: asMoves.On}

type byValue = map[importer.Subject]importer.Change

// withAdah has a slip in her given name and in her house number. A colleague makes Legal a known department.
func withAdah(t *testing.T) register {
	t.Helper()
	r := open(t)
	r.imports(monthly+"1;Adah;Okonte;Sales;Lindenweg 41;53111;Bonn;DE;2020-01-01;\n2;Bea;Lind;Legal;;;;;;", plainly, outcome{Registered: 2})
	return r
}

// was checks number 1's names and departments over time.
func (r register) was(want ...string) {
	r.t.Helper()
	equal(r.t, want, r.Strings(`SELECT concat_ws(' ', first_day, given_name, family_name, department) FROM employees WHERE number = '1' ORDER BY first_day`))
}

func TestEachValueOfARowHasItsOwnChoice(t *testing.T) {
	for name, tt := range map[string]struct {
		row        string
		choices    byValue
		want       outcome
		lived, was []string
	}{
		"a real move and a mended given name": {
			"1;Ada;Okonte;Sales;Hafenweg 4;24103;Kiel;DE;;",
			byValue{"address": importer.Move, "given_name": importer.Correction},
			outcome{Moved: 1},
			[]string{"2020-01-01 Lindenweg 41||Bonn", "2026-06-01 Hafenweg 4||Kiel"},
			[]string{"0001-01-01 Ada Okonte Sales"},
		},
		"a mended house number and a real transfer, which the address's first day does not date": {
			"1;Adah;Okonte;Legal;Lindenweg 14;53111;Bonn;DE;2020-01-01;",
			byValue{"address": importer.Correction, "department": importer.Move},
			outcome{Corrected: 1},
			[]string{"2020-01-01 Lindenweg 14||Bonn"},
			[]string{"0001-01-01 Adah Okonte Sales", "2026-06-01 Adah Okonte Legal"},
		},
		"a mended given name and a new family name": {
			"1;Ada;Reed;Sales;;;;;;",
			byValue{"given_name": importer.Correction, "family_name": importer.Move},
			outcome{Updated: 1, Problems: []string{"2 import.other_name 1"}},
			[]string{"2020-01-01 Lindenweg 41||Bonn"},
			[]string{"0001-01-01 Ada Okonte Sales", "2026-06-01 Ada Reed Sales"},
		},
	} {
		for how, answers := range map[string]importer.Answers{"chosen": choosing(importer.Choice{Values: tt.choices}), "as proposed": asProposed} {
			t.Run(name+", "+how, func(t *testing.T) {
				r := withAdah(t)
				r.imports(monthly+tt.row, answers, tt.want)
				r.lived(tt.lived...)
				r.was(tt.was...)
			})
		}
	}
}

func TestAProposalDecidesNothingAndASlipSetToMoveIsMarked(t *testing.T) {
	r := withAdah(t)
	const file = monthly + "1;Ada;Okonte;Legal;Lindenweg 14;53111;Bonn;DE;;2026-12-31"
	r.imports(file, importer.Answers{On: asMoves.On}, outcome{Refused: 1, Problems: []string{"2 import.needs_change 1"}})

	answers := asMoves
	answers.Choices = map[int]importer.Choice{2: {Values: byValue{"department": importer.LeaveOut, "left_on": importer.LeaveOut}}}
	result := r.Import(file, answers)
	equal(t, "import.like_typo Street, First name", result.Problems[0].Code+" "+result.Problems[0].Value)
	r.changed("PersonMoved", "NameChanged")
}

func TestAValueThatComesBackIsAskedAbout(t *testing.T) {
	const file = "Number;Department\n1;Sales"
	asked := outcome{Unchanged: 1, Problems: []string{"2 import.outdated 1"}}
	former := asMoves
	former.TakeFormer = true
	for how, answers := range map[string]importer.Answers{"for the value": choosing(importer.Choice{Values: byValue{"department": importer.Move}}), "for all rows": former} {
		t.Run(how, func(t *testing.T) {
			r := withAdah(t)
			r.Send(commands.Transfer{Target: r.target("1"), Department: new("Legal"), On: "2026-03-01"})
			r.imports(file, asMoves, asked)

			early := answers
			early.On = apptest.Day("2026-02-01")
			r.imports(file, early, outcome{Unchanged: 1, Problems: []string{"2 import.held_then 1"}})
			r.imports(file, answers, outcome{Updated: 1})
			r.was("0001-01-01 Adah Okonte Sales", "2026-03-01 Adah Okonte Legal", "2026-06-01 Adah Okonte Sales")

			r.Send(commands.Transfer{Target: r.target("1"), Department: new("Audit"), On: "2026-09-01"})
			r.imports("Number;Department\n1;Audit", former, asked) // a planned value is no former one
		})
	}
}

func TestAnUndoneImportIsAskedAboutAgain(t *testing.T) {
	r := withAdah(t)
	const file = monthly + "1;Adah;Okonte;Legal;Hafenweg 4;24103;Kiel;DE;;"
	r.Repair(repair.Undo{Batch: r.Import(file, asMoves).Batch})
	r.imports(file, plainly, outcome{Refused: 1, Problems: []string{"2 import.needs_change 1"}})
	r.imports(file, asCorrections, outcome{Corrected: 1})
	r.lived("2020-01-01 Hafenweg 4||Kiel")
	r.was("0001-01-01 Adah Okonte Legal")
}

func TestASurveyGivesItsRowsAgainAndNoticesWhoHasChanged(t *testing.T) {
	r := withAdah(t)
	file := read(t, monthly+"1;Ada;Okonte;Audit;;;;;;\n2;Bea;Lind;Audit;;;;;;\n3;Cem;Aydin;Legal;Weg 1;1067;Dresden;DE;;\n3;Dan;Roth;;;;;;;soon")
	var seen []importer.Remark
	plan, err := r.Importer.Survey(t.Context(), file, importer.Options{Answers: asProposed}, func(row *importer.Row) error {
		seen = append(seen, file.RemarkOn(row))
		return nil
	})
	apptest.Must(t, err)
	for i, want := range slices.Backward(seen) {
		rows, current, err := r.Importer.Rows(t.Context(), plan, []int{i + 2})
		apptest.Must(t, err)
		equal(t, want, file.RemarkOn(rows[0]))
		equal(t, true, current)
	}
	r.Send(commands.ChangeEmail{Target: r.target("2"), Email: "bea@example.org"})
	for number, want := range map[int]bool{2: true, 3: false} {
		_, current, err := r.Importer.Rows(t.Context(), plan, []int{number})
		apptest.Must(t, err)
		equal(t, want, current)
	}
}

func TestAMappingTravelsInTheHeader(t *testing.T) {
	t.Parallel()
	file := read(t, "Wer;Name;City;Stadtteil;Email\n1;Ada Okonte;Bonn;Beuel;x")
	mapping := []importer.Field{"number", "name", "", "city", ""}
	file.Map(mapping)
	header := file.MappedHeader()
	equal(t, []string{"Wer [number]", "Name"}, header[:2])
	again := read(t, strings.Join(header, ";")+"\n1;Ada Okonte;Bonn;Beuel;x")
	equal(t, mapping, again.Mapping())
	equal(t, header, again.MappedHeader())
}
