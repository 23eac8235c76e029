package sheet_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"domicile/internal/platform/sheet"
	"domicile/internal/platform/sheet/sheettest"
)

func TestASheetIsLaidOutLikeACSVFile(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	file := sheettest.Workbook(t, func(f *excelize.File) {
		header := []any{"Name", "Street", "City"}
		putRows(t, f, "Sheet1", []any{"Staff"}, nil, header, []any{nil, " Weg 1\r\nhinten ", "Łódź"}, []any{" ", ""},
			header, []any{"Bea"}, []any{"Cem", "Weg 2", "hinten", "Bonn"})
		must(t, f.SetCellFormula("Sheet1", "B1", "TODAY()"))
		must(t, f.SetCellRichText("Sheet1", "A4", []excelize.RichTextRun{{Text: "Łucja "}, {Text: "Żurawik"}}))
	})

	same(t, sheet.Table{
		Header: sheet.Row{Number: 3, Cells: []string{"Name", "Street", "City"}},
		Rows: []sheet.Row{
			{Number: 4, Cells: []string{"Łucja Żurawik", "Weg 1\nhinten", "Łódź"}},
			{Number: 7, Cells: []string{"Bea"}},
			{Number: 8, Cells: []string{"Cem", "Weg 2", "hinten", "Bonn"}, Fit: sheet.TooLong},
		},
		Sheet: "Sheet1", Sheets: []string{"Sheet1"},
	}, readBytes(t, file, options))
	left, err := os.ReadDir(temporary)
	must(t, err)
	same(t, 0, len(left))
}

func TestTheSheetIsTheNamedOneOrTheOneThatFits(t *testing.T) {
	t.Parallel()
	// Each sheet has one heading. The third is hidden, if it has one.
	book := func(headings ...string) []byte {
		return sheettest.Workbook(t, func(f *excelize.File) {
			for i, heading := range headings {
				putRows(t, f, []string{"Sheet1", "Büro", "Old"}[i], []any{heading})
			}
			if len(headings) == 3 {
				must(t, f.SetSheetVisible("Old", false))
			}
		})
	}
	named := func(name string) sheet.Options {
		o := options
		o.Sheet = name
		return o
	}
	visible := []string{"Sheet1", "Büro"}

	table := readBytes(t, book("City", "Name", "Name"), options)
	same(t, "Büro", table.Sheet)
	same(t, visible, table.Sheets)
	same(t, "Büro", readBytes(t, book("Name", "Who"), named("BÜRO")).Sheet)
	same(t, "Old", readBytes(t, book("Name", "Name", "Name"), named("old")).Sheet)
	same(t, "Büro", readBytes(t, book("", "Who"), options).Sheet)

	refused(t, book("Name", "Name"), options, sheet.Error{Cause: sheet.SeveralSheets, Sheets: visible})
	refused(t, book("City", "Who"), options, sheet.Error{Cause: sheet.NoSheetFits, Sheets: visible})
	refused(t, book("City", "", "Name"), options, sheet.Error{Cause: sheet.NoSheetFits, Sheets: visible})
	refused(t, book("Name", "City"), named("Staff"), sheet.Error{Cause: sheet.NoSuchSheet, Sheets: visible})
	refused(t, book("Name", ""), named("Büro"), sheet.Error{Cause: sheet.Empty})
	refused(t, book("", ""), options, sheet.Error{Cause: sheet.Empty})
}

func TestADamagedWorkbookGivesNoPartOfATable(t *testing.T) {
	t.Parallel()
	const rows = `<row r="2"><c t="s"><v>0</v></c></row><row r="3"><c><v>24103</v></c></row>`
	damaged := sheet.Error{Cause: sheet.Damaged}
	whole := staff(rows).zip(t)
	same(t, 2, len(readBytes(t, whole, options).Rows))

	for end := len("PK.."); end < len(whole); end++ {
		refused(t, whole[:end], options, damaged)
	}
	for name, content := range staff(rows) {
		refused(t, staff(rows).without(name).zip(t), options, damaged)
		for end := range len(content) {
			refused(t, staff(rows).with(name, content[:end]).zip(t), options, damaged)
		}
	}
	refused(t, bytes.Replace(whole, []byte("24103"), []byte("24104"), 1), options, damaged)
	for _, row := range []string{
		`<row r="1"/>`,
		`<row><c r="B2"/><c r="A2"/></row>`,
		`<row><c r="?"/></row>`,
		`<row><c t="s"><v>1</v></c></row>`,
		`<row><c><v>one</v></c></row>`,
	} {
		refused(t, staff(row).zip(t), options, damaged)
	}
}

func TestAnotherKindOfFileIsNamed(t *testing.T) {
	t.Parallel()
	protected, err := excelize.Encrypt(staff("").zip(t), &excelize.Options{Password: "secret"})
	must(t, err)
	for cause, file := range map[sheet.Cause][]byte{
		sheet.Protected:      protected,
		sheet.BinaryWorkbook: parts{"xl/workbook.bin": ""}.zip(t),
		sheet.OpenDocument:   parts{"mimetype": "", "content.xml": ""}.zip(t),
		sheet.Word:           parts{"_rels/.rels": "", "word/document.xml": ""}.zip(t),
		sheet.Numbers:        parts{"Index/Document.iwa": ""}.zip(t),
		sheet.Archive:        parts{"people.csv": "Name\nAda\n"}.zip(t),
		sheet.Markup:         []byte("\ufeff\n<HTML><table><tr><td>Name"),
	} {
		refused(t, file, options, sheet.Error{Cause: cause})
	}
	refused(t, parts{}.zip(t), options, sheet.Error{Cause: sheet.Archive})
}

func TestHiddenRowsAreMarkedAndMergedCellsFillTheirRows(t *testing.T) {
	t.Parallel()
	file := sheettest.Workbook(t, func(f *excelize.File) {
		putRows(t, f, "Sheet1", []any{"Name", "Street", "City"}, []any{"Ada", "Weg 1", "Graz"}, []any{"Bea"}, nil, []any{"Cem", "Weg 2"})
		must(t, f.MergeCell("Sheet1", "C2", "C4"))
		must(t, f.MergeCell("Sheet1", "B5", "C5"))
		must(t, f.SetRowVisible("Sheet1", 5, false))
	})
	same(t, []sheet.Row{
		{Number: 2, Cells: []string{"Ada", "Weg 1", "Graz"}},
		{Number: 3, Cells: []string{"Bea", "", "Graz"}},
		{Number: 5, Cells: []string{"Cem", "Weg 2"}, Hidden: true},
	}, readBytes(t, file, options).Rows)
}

func TestAWorkbookMayBeInUTF16AndLackStringsThatItDoesNotUse(t *testing.T) {
	t.Parallel()
	const row = `<row><c t="inlineStr"><is><t>Jörg</t></is></c></row>`
	wide := staff(row)
	for name, content := range wide {
		var err error
		wide[name], err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + content)
		must(t, err)
	}
	for _, book := range []parts{wide, staff(row).without(stringsPart)} {
		same(t, []sheet.Row{{Number: 2, Cells: []string{"Jörg"}}}, readBytes(t, book.zip(t), options).Rows)
	}
}
