package sheet_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"domicile/internal/platform/sheet"
	"domicile/internal/platform/sheet/sheettest"
)

func TestTheChosenEncodingIsReadUnlessAMarkSaysOtherwise(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ label, text string }{
		{"windows-1252", "Name\n" + strings.Repeat("Ada\n", 500) + "J\xf6rg"},
		{"Latin1", "Name\nJ\xf6rg"},
		{"macintosh", "Name\nJ\x9arg"},
		{"utf-16le", "N\x00\n\x00J\x00\xf6\x00r\x00g\x00"},
		{"windows-1252", "\ufeffName\nJörg"},
	} {
		rows := readBytes(t, []byte(c.text), sheet.Options{Encoding: c.label}).Rows
		same(t, "Jörg", rows[len(rows)-1].Cell(0))
	}
	for label, cause := range map[string]sheet.Cause{"UTF8": sheet.Encoding, "euc-kr": sheet.Encoding, "ansi": sheet.UnknownEncoding} {
		refused(t, []byte("Name\nJ\xf6rg"), sheet.Options{Encoding: label}, sheet.Error{Cause: cause})
	}
}

func TestWithoutAKnownHeadingTheFirstWideRowIsTheHeader(t *testing.T) {
	t.Parallel()
	want := sheet.Row{Number: 3, Cells: []string{"Wer", "Wo", "Ort"}}

	same(t, want, read(t, "Staff, 2026\n\nWer;Wo;Ort\nAda;Weg 4, hinten;Bonn\n").Header)
	same(t, want, readBytes(t, sheettest.Workbook(t, func(f *excelize.File) {
		putRows(t, f, "Sheet1", []any{"Staff", 2026}, nil, []any{"Wer", "Wo", "Ort"}, []any{"Ada", "Weg 4", "Bonn"})
	}), options).Header)
	refused(t, []byte("\"Name\"s,City\nAda,Bonn\nBea,Ulm\n"), options, sheet.Error{Cause: sheet.Quote, Row: 1})
}

func TestAWrittenCSVReadsBackUnchanged(t *testing.T) {
	t.Parallel()
	cells := []string{"=1+1", "+49", "-", "@home", "'=x", "''-", "'t Hoekje", "'", "'01067"}
	var file bytes.Buffer
	must(t, sheet.WriteCSV(&file, ';', [][]string{{"Name", "City"}, cells}))

	same(t, cells, read(t, file.String()).Rows[0].Cells)
}

func TestAQuotationMarkInABareCellIsText(t *testing.T) {
	t.Parallel()
	same(t, []sheet.Row{
		{Number: 2, Cells: []string{"Ada", `Haus "Linde" 3`, "Bonn;\nBeuel"}},
		{Number: 4, Cells: []string{`Bea "B"`, `Tor 5"`, "Ulm"}},
		{Number: 5, Cells: []string{"Cem", "Weg 1", "Kiel"}},
	}, read(t, "Name;Street;City\nAda;Haus \"Linde\" 3; \"Bonn;\nBeuel\"\n\n\"Bea \"\"B\"\"\";Tor 5\";Ulm\nCem;Weg 1;Kiel").Rows)
	refused(t, []byte("Name;Street;City\nAda;Haus \"Linde\" 3;\"Bonn\nBea;Weg 1;Ulm\n"), options, sheet.Error{Cause: sheet.Quote, Row: 2})
}
