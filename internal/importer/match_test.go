package importer_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

const header = "Number;Name;Email;Street;Postcode;City;Country\n"

// staff has every way in which a row can be hard to find again.
const staff = header + `7;Ada Okonte;ada@example.com;Weg 1;53111;Bonn;DE
8;Ada Okonte;;Weg 2;53111;Bonn;DE
;Bea Lind;bea@example.com;Weg 3;53111;Bonn;DE
;Cem Aydin;office@example.com;Weg 4;53111;Bonn;DE
;Dan Roth;office@example.com;Weg 4;53111;Bonn;DE
;Eva Stein;;Weg 5;53111;Bonn;DE
;Eva Stein;;Weg 6;53111;Bonn;DE
;Wulandari;;;;;DE
`

var confirmed = importer.Answers{ConfirmNew: true}

func withStaff(t *testing.T) register {
	t.Helper()
	r := open(t)
	r.imports(staff, plainly, outcome{Registered: 8})
	return r
}

func TestASecondRunAddsNobody(t *testing.T) {
	r := withStaff(t)

	r.imports(staff, plainly, outcome{Unchanged: 8})
	r.imports(staff, confirmed, outcome{Unchanged: 8})
}

func TestAnOldFileFindsPeopleWhoHaveChangedSince(t *testing.T) {
	r := withStaff(t)
	residence := func(number string) string { return r.Person(r.target(number).Person).Timeline()[0].ID.String() }
	r.Send(commands.CorrectDetails{Target: r.target("7"), Number: new("70"), Email: new("")})
	r.Send(commands.CorrectDetails{Target: r.target("8"), Number: new("7")})
	r.Send(commands.ChangeEmail{Target: r.target("D-00001"), Email: "lind@example.org"})
	r.Send(commands.ChangeName{Target: r.target("D-00002"), GivenName: "Cem", FamilyName: "Roth", On: "2026-01-01"})
	r.Send(commands.ChangeEmail{Target: r.target("D-00003"), Email: "bea@example.com"})
	r.Send(commands.CorrectAddress{Target: r.target("D-00004"), Residence: residence("D-00004"), Address: apptest.Kiel})
	r.Send(commands.CorrectDetails{Target: r.target("D-00004"), FamilyName: new("Steiner")})
	r.Send(commands.MovePerson{Target: r.target("D-00005"), Address: apptest.Ulm, On: "2026-02-01"})
	r.Send(commands.MovePerson{Target: r.target("D-00006"), Address: apptest.Graz})

	r.imports(staff, plainly, outcome{Unchanged: 8, Problems: []string{
		"2 import.outdated 70", "3 import.outdated 7", "4 import.outdated D-00001", "5 import.outdated D-00002",
		"6 import.outdated D-00003", "7 import.other_address D-00004", "7 import.outdated D-00004", "8 import.other_address D-00005",
	}})
}

func TestARowFindsItsPersonByNumberThenEmailThenNameAndAddress(t *testing.T) {
	r := withStaff(t)
	r.Send(commands.ChangeNumber{Target: r.target("7"), Number: "X9"})

	r.imports(header+`7;Ada Whit;;;;;
;Bea Whit;BEA@example.com;Weg 30;53111;Bonn;DE
;STEIN, Eva;;weg 6;53111;Bonn;Germany
;Flo Neu;office@example.com;Weg 4;53111;Bonn;DE
;Dan Roth;dan@example.org;Weg 40;53111;Bonn;DE
9;Cem Aydin;;Weg 41;53111;Bonn;DE
`, importer.Answers{Changes: importer.Correction}, outcome{Registered: 3, Corrected: 2, Updated: 1, Problems: []string{"2 import.outdated X9"}})

	equal(t, []string{"D-00001 Whit", "D-00005 STEIN", "X9 Whit"},
		r.Strings(`SELECT number || ' ' || family_name FROM employees WHERE family_name IN ('Whit', 'STEIN') ORDER BY number`))
}

func TestARowThatMayBeAKnownPersonNeedsConfirming(t *testing.T) {
	r := withStaff(t)
	const doubtful = header + `20;Bea Whit;bea@example.com;;;;
21;Dan Roth;;Weg 4;53111;Bonn;DE
;Cem Aydin;;Weg 40;53111;Bonn;DE
;Gil Neu;;Weg 9;53111;Bonn;DE
;Gil Neu;;Weg 9;53111;Bonn;DE
`
	r.imports(doubtful, plainly, outcome{Refused: 4, Problems: []string{
		"2 import.known_email D-00001", "3 import.known_home D-00003", "4 import.known_name D-00002", "6 import.duplicate_person 5",
	}})
	r.imports(doubtful, confirmed, outcome{Registered: 5})
	r.imports(doubtful, plainly, outcome{Unchanged: 5})
}

func TestARetractedPersonCanBeImportedAgain(t *testing.T) {
	r := withStaff(t)
	r.Send(commands.RetractRegistration{Target: r.target("7")})

	r.imports(staff, plainly, outcome{Registered: 1, Unchanged: 7})
}

func TestANumberThatLostItsZerosDoublesNobody(t *testing.T) {
	r := open(t)
	r.imports(header+"00417;Jo Brandtner;;Weg 1;53111;Bonn;DE", plainly, outcome{Registered: 1})
	const moved = header + "417;Jo Lind;;Ring 2;24103;Kiel;DE"

	r.imports(moved, asMoves, outcome{Refused: 1, Problems: []string{"2 import.known_number 00417"}})
	r.imports(moved, choosing(importer.Choice{Identity: importer.SamePerson, Change: importer.Move}), outcome{Moved: 1})

	equal(t, []string{"00417"}, r.Strings(`SELECT DISTINCT number FROM employees`))
	r.changed("PersonMoved", "NameChanged")
	r.imports(header+"00417;Jo Lind;;;;;\n417;Kim Neu;;;;;", plainly, outcome{Registered: 1, Unchanged: 1})
}

func TestARowThatFitsFatherAndSonChangesNeither(t *testing.T) {
	r := open(t)
	const columns, hans = "Number;Name;Street;Postcode;City;Country;Left\n", ";Hans Meier;Weg 1;53111;Bonn;DE;"
	r.imports(columns+"1"+hans+"\n2"+hans, plainly, outcome{Registered: 2, Problems: []string{"3 import.like_row 2"}})

	r.imports(columns+hans+"\n"+hans, plainly, outcome{Unchanged: 2})
	r.imports(columns+hans+"2026-05-31", plainly, outcome{Refused: 1, Problems: []string{"2 import.known_twice 1"}})
	r.imports(columns+hans+"\n"+hans+"2026-05-31", plainly, outcome{Refused: 1, Problems: []string{"3 import.known_twice 2"}})
	r.imports(columns+"1"+hans+"\n"+hans+"2026-05-31", plainly, outcome{Updated: 1, Unchanged: 1})
}

func TestAWhollyDifferentNameIsPointedOut(t *testing.T) {
	withStaff(t).imports("Number;Name\n7;Zoe Neu\n8;Ida Okonte-Lind", asMoves, outcome{Updated: 2, Problems: []string{"2 import.other_name 7"}})
}
