package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/uuid"

	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

func (s *site) file(name, content string) string {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), name)
	apptest.Must(s.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (s *site) personNumbered(number string) uuid.UUID {
	s.t.Helper()
	return uuid.MustParse(s.Strings(`SELECT person_id::text FROM employees WHERE number = $1`, number)[0])
}

func TestBrowserImportsAFileAndThenNextMonths(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	tab := s.tab()
	upload := func(name, content string) {
		tab.Open("/people")
		tab.Follow("Import a spreadsheet")
		tab.Upload("File", s.file(name, content))
		tab.Submit("Upload")
	}

	upload("may.csv", may)
	tab.Expect("Lindenweg 1", "The file has 3 rows")
	tab.Choose("Nr. im Haus", "Personnel number")
	tab.Submit("Show the preview")
	tab.Submit("Import 3 people")
	tab.Expect("The import is finished", "3 new")

	upload("june.csv", june)
	tab.Expect("as in the last import")
	equal(t, "the remembered column", "Personnel number", tab.Value("Nr. im Haus"))
	tab.Submit("Show the preview")
	tab.Tick("People have moved")
	tab.Expect("The change has no date")
	tab.Fill("Day of the moves", "1.6.2026")
	tab.Choose("Move or correction in row 3", "Correction")
	tab.Expect("1 moved · 1 corrected · 1 unchanged")
	tab.ExpectIn("tbody", "Lindenweg 1, 53111 Bonn", "Hafenstraße 2, 24103 Kiel", "1 Jun 2026", "Am Münstr 3", "Am Münster 3")
	tab.Submit("Import 2 people")
	tab.Expect("The import is finished", "1 moved · 1 corrected · 1 unchanged")

	s.recorded("PersonRegistered", "PersonRegistered", "PersonRegistered", "PersonMoved", "AddressCorrected")
	tab.Follow("Quill, Ada")
	tab.Follow("by import")
	tab.Follow("Changes")
	tab.Follow("Imports")
	tab.Expect("may.csv", "june.csv")
	tab.Open("/reports/moves")
	tab.ExpectIn("tbody", "Jun 2026 1 1")
}

// imports stops at each step of an import that has every kind of row.
func (s tour) imports() {
	s.visit("no imports", "/imports")
	s.Import(numbered(may)+"4;Dan Roth;Weg 4;53111;Bonn;DE;1\n", importer.Answers{ConfirmNew: true})
	s.visit("upload", "/imports/new")
	s.tab.Upload(s.text("import.file"), s.file("Personalliste Juni.csv", "Number;Name;Street;Postcode;City;Country;Salary\n"+
		"1;Ada Quill;Hafenstra\xdfe 2;24103;Kiel;DE;1\n2;Ben Ostrow;Am M\xfcnster 3;89073;Ulm;DE;1\n"+
		";Cleo Marsh;Ring 1;1010;Wien;AT;1\n5;Eva Stein;Weg 5;1067;Dresden;DE;1\n6;Flo Neu;Weg 6;53111;Bonn;;1\n"))
	s.tab.Submit(s.text("import.upload.submit"))
	s.stop("other encoding")
	s.tab.Submit(s.text("import.encoding.windows-1252"))
	s.stop("columns")
	s.tab.Submit(s.text("import.columns.submit"))
	s.tab.Choose(s.text("import.change_of_row", "Row", "3"), s.text("import.change.correction"))
	s.tab.Expect(s.text("batch.tally.corrected", "Count", "1"))
	s.stop("preview")
	s.visit("import", "/imports/"+s.Import(numbered(june), importer.Answers{Changes: importer.Move, On: s.Today()}).Batch.String())
	s.visit("imports", "/imports")
}
