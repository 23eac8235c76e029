package importer_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"domicile/commands"
	"domicile/internal/importer"
	"domicile/internal/platform/sheet/sheettest"
	"domicile/internal/testing/apptest"
)

func workbook(t *testing.T, text string, more func(*excelize.File) error) string {
	t.Helper()
	return string(sheettest.Workbook(t, func(f *excelize.File) {
		for i, line := range strings.Split(text, "\n") {
			cell, err := excelize.CoordinatesToCellName(1, i+1)
			apptest.Must(t, errors.Join(err, f.SetSheetRow("Sheet1", cell, new(strings.Split(line, ";")))))
		}
		apptest.Must(t, more(f))
	}))
}

func TestADoubtWarnsAScriptHoldsUpAPageAndFollowsItsVerdict(t *testing.T) {
	r := open(t)
	hidden := workbook(t, "Number;Name\n1;Ada Quill\n2;Ben Ostrow", func(f *excelize.File) error { return f.SetRowVisible("Sheet1", 3, false) })
	for _, c := range []struct {
		doubt        importer.Doubt
		file, column string
	}{
		{importer.HiddenRows, hidden, ""},
		{importer.LoneRows, "Name;Number;Dept\nCleo Marsh;3;Sales\nErstellt von Frau Roth;;", ""},
		{importer.Inactive, "Number;Name;Status\n4;Dan Reed;Active\n5;Eva Stone;Terminated", "Status "},
		{importer.UnsureSplits, "Number;Name;Address;Land\n6;Fay Tull;Weg 1, 24103 Kiel;DE\n7;Gil Usher;18 Lantern Road, Kowloon;HK", ""},
		{importer.PartialAddresses, "Number;Name;State;ZIP\n8;Hal Vane;;\n9;Ida Wolf;AZ;85001", ""},
	} {
		said := []string{"3 " + c.column + string(c.doubt)}
		onAPage := read(t, c.file)
		onAPage.Map(onAPage.Mapping())
		r.run(onAPage, importer.Options{Asks: true}, outcome{Refused: 1, Problems: said})
		r.imports(c.file, importer.Answers{Verdicts: importer.Verdicts{c.doubt: importer.Skip}},
			outcome{Registered: 1, Unchanged: 1, Problems: []string{"3 import.row_skipped"}})
		r.imports(c.file, plainly, outcome{Registered: 1, Unchanged: 1, Problems: said})
		r.imports(c.file, importer.Answers{Verdicts: importer.Verdicts{c.doubt: importer.Take}}, outcome{Unchanged: 2})
	}
	equal(t, []string{"18 Lantern Road|Kowloon", "|", "|"}, r.stored("address.street", "address.city")[7:])

	const inactive = "Number;Name;Status\n5;Eva Stone;Inactive"
	r.imports(inactive, importer.Answers{LeftOn: apptest.Day("2026-05-31")}, outcome{Updated: 1})
	r.imports(inactive, importer.Answers{LeftOn: apptest.Day("2026-06-10")}, outcome{Unchanged: 1})
	equal(t, apptest.Day("2026-05-31"), r.Person(r.target("5").Person).Employments()[0].LeftOn)
}

func TestAColumnThatWasIgnoredStopsNoScript(t *testing.T) {
	r := open(t)
	const file = "Number;Name;Home Street;Home Postal Code;Home City;DateofTermination\n1;Ada Quill;Weg 1;24103;Kiel;2026-12-31\n2;Ben Ostrow;;;;soon\n"
	r.imports(file, plainly, outcome{Registered: 2, Problems: []string{
		"2 country import.no_country", "2 import.columns_left_out", "3 DateofTermination date.unreadable", "3 import.columns_left_out",
	}})
	equal(t, apptest.Day("2026-12-31"), r.Person(r.target("1").Person).Employments()[0].LeftOn)

	confirmed := read(t, file)
	confirmed.Map(confirmed.Mapping())
	r.run(confirmed, importer.Options{}, outcome{Refused: 2, Problems: []string{"2 country import.no_country", "3 DateofTermination date.unreadable"}})

	r.imports("Employee #;Name\n7;Cleo Marsh\n7;Dan Reed\n", plainly, outcome{Registered: 2, Problems: []string{"0 Employee # import.like_number"}})
}

func TestReadingMoreOfAFileDoublesAndMovesNobody(t *testing.T) {
	r := open(t)
	r.Send(commands.RegisterPerson{GivenName: "Prof. Dr. Bo", FamilyName: "Lind", Address: apptest.Bonn})
	r.Send(commands.RegisterPerson{GivenName: "Ada", FamilyName: "Quill"})
	const file = "Employee #;Name;Straße;Nr.;Hausnummernzusatz;PLZ;Ort;Land\n417;Prof. Dr. Bo Lind;Lindenweg;1;a;D-53111;Bonn;DE\n418;Ada Quill;;;;;;\n"

	r.imports(file, asMoves, outcome{Updated: 2, Problems: []string{"2 import.stored_as_written D-00001"}})
	r.imports(file, asCorrections, outcome{Corrected: 1, Unchanged: 1})

	bo := r.Person(r.target("417").Person)
	details := bo.DetailsOn(r.Today())
	equal(t, []string{"Prof. Dr.", "Bo", "Lindenweg 1a"}, []string{details.Particulars.Title, details.Name.Given, bo.Timeline().AddressOn(r.Today()).Street})
	equal(t, 1, len(bo.Timeline()))
}

func TestAnUntidyPostcodeOnRecordEqualsItsTidyForm(t *testing.T) {
	r := open(t)
	r.Send(commands.RegisterPerson{Number: "1", FamilyName: "Quill", Address: apptest.Kiel})
	r.Exec(`ALTER TABLE events DISABLE TRIGGER USER; UPDATE events SET data = replace(data::text, '"24103"', '"D-24103"')::jsonb`)
	for _, postcode := range []string{"24103", "D-24103"} {
		r.imports("Number;Street;PLZ;Ort\n1;Hafenstraße 2;"+postcode+";Kiel", asCorrections, outcome{Unchanged: 1})
	}
}

func TestASheetWithKnownHeadingsComesBeforeOneThatIsOnlyUnderstood(t *testing.T) {
	file := read(t, workbook(t, "Staff\nName;Salary\nAda Quill;1", func(f *excelize.File) error {
		_, err := f.NewSheet("Rota")
		return errors.Join(err, f.SetSheetCol("Rota", "A1", &[]string{"Worker Name", "Ada"}))
	}))
	equal(t, []string{"Name", "Salary"}, file.Header.Cells)
	equal(t, 1, len(read(t, "USERID,FIRSTNAME,LASTNAME\nUser ID,First Name,Last Name\n1,Ada,Quill\n").Rows))
}
