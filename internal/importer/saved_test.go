package importer_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"domicile/domain"
	"domicile/internal/importer"
	"domicile/internal/platform/sheet/sheettest"
	"domicile/internal/testing/apptest"
)

const clean = `Number;Name;Street;Postcode;City;Country;Hired
00417;Jörg Weißdorn;Lindenweg 4, Hinterhaus;01067;Dresden;DE;2026-03-01
00418;Wulandari;Hafenstraße 2;24103;Kiel;DE;1961-06-14
`

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	text, err := e.NewEncoder().String(text)
	apptest.Must(t, err)
	return text
}

// cleanWorkbook holds numbers and dates as a spreadsheet does.
func cleanWorkbook(t *testing.T, date1904 bool, more func(*excelize.File)) string {
	t.Helper()
	shift := map[bool]int{true: 1462}[date1904]
	return string(sheettest.Workbook(t, func(f *excelize.File) {
		zeros, err := f.NewStyle(&excelize.Style{CustomNumFmt: new("00000")})
		apptest.Must(t, err)
		date, err := f.NewStyle(&excelize.Style{NumFmt: 14})
		apptest.Must(t, errors.Join(err,
			f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}),
			f.SetCellStr("Sheet1", "A1", "Staff list"),
			f.SetSheetRow("Sheet1", "A3", new(strings.Split("Number;Name;Street;Postcode;City;Country;Hired", ";"))),
			f.SetSheetRow("Sheet1", "A4", &[]any{417, "Jörg Weißdorn", "Lindenweg 4, Hinterhaus", 1067, "Dresden", "DE", 46082 - shift}),
			f.SetSheetRow("Sheet1", "A6", &[]any{418, "Wulandari", "Hafenstraße 2", 24103.0, "Kiel", "DE", 22446 - shift}),
			f.SetCellStyle("Sheet1", "A4", "A6", zeros), f.SetCellStyle("Sheet1", "D4", "D4", zeros), f.SetCellStyle("Sheet1", "G4", "G6", date),
		))
		more(f)
	}))
}

func withSheet(t *testing.T, name string, column ...string) func(*excelize.File) {
	return func(f *excelize.File) {
		_, err := f.NewSheet(name)
		apptest.Must(t, errors.Join(err, f.SetSheetCol(name, "A1", &column)))
	}
}

func TestHoweverAFileIsSavedItGivesTheSameRegister(t *testing.T) {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	header, rows, _ := strings.Cut(clean, "\n")
	type saved struct {
		file   string
		layout importer.Layout
	}
	for name, s := range map[string]saved{
		"clean":              {file: clean},
		"commas":             {file: replaced(";Lindenweg 4, Hinterhaus", `,"Lindenweg 4, Hinterhaus"`, ";", ",")},
		"tabs":               {file: replaced(";", "\t")},
		"a sep line":         {file: "sep=;\n" + clean},
		"Windows lines":      {file: replaced("\n", "\r\n")},
		"padded":             {file: replaced(";", " ; ")},
		"capitals":           {file: strings.ToUpper(header) + "\n" + strings.ReplaceAll(rows, ";DE;", ";de;")},
		"decomposed accents": {file: norm.NFD.String(clean)},
		"a title":            {file: "Staff list;;\n\n" + header + "\n\n" + rows + ";;;;;;\n;;;;;;\n"},
		"bare separators":    {file: replaced("\n", ";;\n")},
		"German dates":       {file: replaced("2026-03-01", "1.3.2026", "1961-06-14", "14.06.61")},
		"American dates":     {file: replaced("2026-03-01", "03/01/2026", "1961-06-14", "6/14/1961 12:00 AM")},
		"dates in words":     {file: replaced("2026-03-01", "1. März 2026", "1961-06-14", "14-Jun-61")},
		"UTF-8 with a mark":  {file: "\ufeff" + clean},
		"UTF-16":             {file: encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), replaced(";", "\t"))},
		"Windows-1252":       {encoded(t, charmap.Windows1252, clean), importer.Layout{Encoding: "windows-1252"}},
		"a workbook":         {file: cleanWorkbook(t, false, withSheet(t, "Notes", "Remember", "the milk"))},
		"a Mac's workbook":   {file: cleanWorkbook(t, true, func(*excelize.File) {})},
		"a chosen sheet":     {cleanWorkbook(t, false, withSheet(t, "Leavers", "Name", "Bea Lind")), importer.Layout{Sheet: "sheet1"}},
		"other headings": {replaced("Name", "Nom", "Street", "Rue"), importer.Layout{
			Map: []importer.Assignment{{Column: "nom", Field: "name"}, {Column: "C", Field: "street"}},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t)
			file, err := importer.Read(strings.NewReader(s.file), s.layout)
			apptest.Must(t, err)

			r.run(file, importer.Options{}, outcome{Registered: 2})

			equal(t, []string{
				"00417|Jörg|Weißdorn|Lindenweg 4, Hinterhaus|01067|Dresden|DE|2026-03-01", "00418||Wulandari|Hafenstraße 2|24103|Kiel|DE|1961-06-14",
			}, r.stored("number", "given_name", "family_name", "address.street", "address.postal_code", "address.city", "address.country", "hired_on"))
		})
	}
}

func TestAFileThatCannotBeReadNamesTheCause(t *testing.T) {
	workbook := cleanWorkbook(t, false, withSheet(t, "Leavers", "Name", "Bea Lind"))
	for file, want := range map[string]domain.Problem{
		"Name\n" + strings.Repeat("Ada Okonte\n", 498) + "J\xf6rg Wei\xdfdorn\n": {Code: "import.encoding"},

		workbook:                   {Code: "import.several_sheets", Value: "Sheet1, Leavers"},
		workbook[:len(workbook)/2]: {Code: "import.damaged"},
		"%PDF-1.7":                 {Code: "import.pdf"},
		"":                         {Code: "import.empty"},
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + strings.Repeat("\x00", 600): {Code: "import.old_workbook"},
	} {
		_, err := importer.Read(bytes.NewReader([]byte(file)), importer.Layout{})

		refusal, _ := errors.AsType[domain.Refusal](err)
		if len(refusal) != 1 || refusal[0].Code != want.Code || refusal[0].Value != want.Value {
			t.Fatalf("got %#v, want %+v", refusal, want)
		}
		checkWorded(t, refusal[0])
	}
}

func TestAFormulaWithoutItsResultCountsOnlyInAColumnThatIsRead(t *testing.T) {
	workbook := sheettest.Workbook(t, func(f *excelize.File) {
		apptest.Must(t, errors.Join(
			f.SetSheetRow("Sheet1", "A1", &[]string{"Name", "Age"}), f.SetCellStr("Sheet1", "A2", "Ada"), f.SetCellFormula("Sheet1", "B2", "1+1"),
		))
	})

	file, err := importer.Read(bytes.NewReader(workbook), importer.Layout{})
	apptest.Must(t, err)
	equal(t, []string{"Age"}, file.Ignored())

	_, err = importer.Read(bytes.NewReader(workbook), importer.Layout{Map: []importer.Assignment{{Column: "Age", Field: "department"}}})
	refusal, _ := errors.AsType[domain.Refusal](err)
	equal(t, domain.Refusal{{Code: "import.uncalculated", Value: "B", Hint: "2"}}, refusal)
}
