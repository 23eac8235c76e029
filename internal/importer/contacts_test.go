package importer_test

import (
	"testing"

	"domicile/internal/importer"
)

// The people are invented.

func TestEachRowOfAnAddressBookGivesItsOwnHome(t *testing.T) {
	r := open(t)
	r.imports(`Name,Address 1 - Label,Address 1 - Street,Address 1 - City,Address 1 - Postal Code,Address 2 - Label,Address 2 - Street,Address 2 - City,Address 2 - Postal Code
Ada Quill,Home,Weg 1,Kiel,24103,Work,Kai 1,Ulm,89073
Ben Ostrow,Work,Kai 1,Ulm,89073,Home,Pfad 2,Bonn,53111
Cleo Marsh,,,,,Other,Ring 3,Kiel,24103
Dan Roth,Work,Kai 1,Ulm,89073,,,,
`, importer.Answers{Country: "DE"}, outcome{Registered: 4, Problems: []string{"5 Address 1 - Label import.work_address"}})
	equal(t, []string{"Weg 1|Kiel", "Pfad 2|Bonn", "Ring 3|Kiel", "|"}, r.stored("address.street", "address.city"))
}

func TestARehireIsNoLeaver(t *testing.T) {
	r := open(t)
	r.imports("Number,Name,Hire Date\n1,Ada Quill,2012-04-16\n", plainly, outcome{Registered: 1})

	const file = `Number,Name,Hire Date,Termination Date,Rehire Date
1,Ada Quill,2012-04-16,2018-05-31,2022-09-19
2,Ben Ostrow,2013-01-07,2019-06-30,2023-02-01
3,Cleo Marsh,2014-01-06,2025-12-31,2020-03-02
`
	r.imports(file, plainly, outcome{Registered: 2, Updated: 1})
	r.imports(file, plainly, outcome{Unchanged: 3})
	var got []string
	for _, number := range []string{"1", "2", "3"} {
		for _, e := range r.Person(r.target(number).Person).Employments() {
			if got = append(got, number+" from "+e.HiredOn.String()); !e.LeftOn.IsZero() {
				got = append(got, "until "+e.LeftOn.String())
			}
		}
	}
	equal(t, []string{"1 from 2012-04-16", "until 2018-05-31", "1 from 2022-09-19", "2 from 2023-02-01", "3 from 2020-03-02", "until 2025-12-31"}, got)
}

func TestAGuessedNumberGivesNoRowToAStranger(t *testing.T) {
	r := open(t)
	r.imports("Number,Name\n417,Ada Quill\n", plainly, outcome{Registered: 1})

	const file = "Name,Email,File Number\nBen Ostrow,ben@example.com,417\n"
	leftOut := []string{"2 File Number import.number_left_out"}
	r.imports(file, importer.Answers{Changes: importer.Correction}, outcome{Registered: 1, Problems: leftOut})
	r.imports(file, plainly, outcome{Unchanged: 1, Problems: leftOut})
	equal(t, []string{"417 Quill", "D-00001 Ostrow"}, r.Strings(`SELECT number || ' ' || family_name FROM employees ORDER BY number`))
}

func TestAnotherApostropheIsNoOtherName(t *testing.T) {
	r := open(t)
	r.imports("Number,Name\n1,Zoë O'Neill-Roth\n", plainly, outcome{Registered: 1})

	const typeset = "Number,Name\n1,Zoë O’Neill–Roth\n"
	r.imports(typeset, plainly, outcome{Unchanged: 1})
	r.imports(typeset, importer.Answers{Changes: importer.Correction}, outcome{Updated: 1})
}
