package sheet_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"domicile/internal/platform/sheet"
)

func isHeading(cell string) bool { return slices.Contains([]string{"Name", "Street", "City"}, cell) }

var options = sheet.Options{
	IsHeading: isHeading,
	Fits:      func(header []string) bool { return slices.Contains(header, "Name") },
}

func read(t *testing.T, text string) sheet.Table {
	t.Helper()
	table, err := sheet.Read(strings.NewReader(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestAFileAsPeopleSaveItReadsAsTheCleanOne(t *testing.T) {
	const semicolons = "Name;Street;City\nJörg;Lindenweg 4, Hinterhaus;Bonn\nŁucja;;Łódź\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(semicolons)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"commas":             "Name,Street,City\nJörg,\"Lindenweg 4, Hinterhaus\",Bonn\nŁucja,,Łódź",
		"spaces":             "Name, Street , City\n Jörg, \"Lindenweg 4, Hinterhaus\", Bonn \nŁucja, , Łódź\n",
		"semicolons":         semicolons,
		"tabs":               strings.ReplaceAll(semicolons, ";", "\t"),
		"padded with NUL":    strings.ReplaceAll(semicolons, "Bonn", "Bonn\x00\x00"),
		"CRLF":               strings.ReplaceAll(semicolons, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(semicolons, "\n", "\r"),
		"UTF-8 with a mark":  "\ufeff" + semicolons,
		"UTF-16 with a mark": utf16,
		"sep line":           "\ufeffsep=;\r\n" + semicolons,
		"title":              "Staff, all \"sites\", 2026\nName\n\n" + semicolons,
		"empty rows":         strings.ReplaceAll(semicolons, "\n", "\n\n;;\n \n"),
		"padded rows":        strings.ReplaceAll(semicolons, "\n", ";;\n"),
		"padded below":       "Name;Street;City\nJörg;Lindenweg 4, Hinterhaus;Bonn;\nŁucja;;Łódź;\n",
		"repeated header":    semicolons + "Name;Street;City\n",
	} {
		t.Run(name, func(t *testing.T) {
			table := read(t, text)
			got := [][]string{table.Header.Cells}
			for _, r := range table.Rows {
				if got = append(got, r.Cells); r.Fit != sheet.Fits {
					t.Errorf("row %d does not fit", r.Number)
				}
			}
			want := [][]string{{"Name", "Street", "City"}, {"Jörg", "Lindenweg 4, Hinterhaus", "Bonn"}, {"Łucja", "", "Łódź"}}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRowsAreNumberedAsASpreadsheetShowsThem(t *testing.T) {
	table := read(t, "sep=,\nTitle\n\nName,Street\nAda,\"one\n\ntwo\"\n\n\n,\nBea,three\n")

	got := []int{table.Header.Number, table.Rows[0].Number, table.Rows[1].Number}
	if want := []int{3, 4, 8}; !slices.Equal(got, want) {
		t.Errorf("got rows %v, want %v", got, want)
	}
}

func TestAStraySeparatorShowsEvenWhenTheLastCellIsEmpty(t *testing.T) {
	table := read(t, "Name,Street,City\nAda,Weg 1,Bonn\nBea,Weg 2, hinten,Bonn\nCem,Weg 3, hinten,\nDan\nEva,,\n")

	var got []sheet.Fit
	for _, r := range table.Rows {
		got = append(got, r.Fit)
	}
	if want := []sheet.Fit{sheet.Fits, sheet.TooLong, sheet.TooLong, sheet.TooShort, sheet.Fits}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnUnreadableFileNamesItsCause(t *testing.T) {
	for text, want := range map[string]sheet.Error{
		"":                                 {Cause: sheet.Empty},
		"\ufeff\r\n;;\r\n":                 {Cause: sheet.Empty},
		"PK\x03\x04\x14\x00":               {Cause: sheet.Damaged},
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": {Cause: sheet.OldWorkbook},
		"%PDF-1.7\n":                       {Cause: sheet.PDF},
		"\ufeffName\nJ\xf6rg\n":            {Cause: sheet.Encoding},
		"N\x00a\x00m\x00e\x00":             {Cause: sheet.Encoding},
		"Name,City\n\nAda,\"Bonn\nBea,Ulm": {Cause: sheet.Quote, Row: 3},

		"Name\n" + strings.Repeat("Ada\n", 500) + "J\xf6rg\n": {Cause: sheet.Encoding},
		"Name\n" + strings.Repeat("a\n", sheet.MaxRows+1):     {Cause: sheet.TooManyRows},
		"Name\na" + strings.Repeat(",", sheet.MaxLineBytes):   {Cause: sheet.LongLine},
	} {
		_, err := sheet.Read(strings.NewReader(text), options)
		if got, ok := errors.AsType[*sheet.Error](err); !ok || !cmp.Equal(*got, want) {
			t.Errorf("%.30q: got %#v, want %v", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadingStopsAtTheSizeLimit(t *testing.T) {
	_, err := sheet.Read(io.MultiReader(strings.NewReader("Name\n"), endless{}), options)

	if got, ok := errors.AsType[*sheet.Error](err); !ok || got.Cause != sheet.TooLarge {
		t.Errorf("got %v", err)
	}
}

func ExampleColumnName() {
	fmt.Println(sheet.ColumnName(0), sheet.ColumnName(25), sheet.ColumnName(26), sheet.ColumnName(702))
	// Output: A Z AA AAA
}
