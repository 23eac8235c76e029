package sheet_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"domicile/internal/platform/sheet"
)

var (
	typedHeader = []sheet.Heading{{"postal_code", 5}, {"none", 30}, {"since", 10}, {"moves", 4}, {"at", 24}}
	typedRow    = []sheet.Value{
		sheet.TextValue("01067"), sheet.DateValue(civil.Date{}), sheet.DateValue(civil.Date{Year: 2026, Month: 3, Day: 1}), sheet.NumberValue(-3),
		sheet.InstantValue(time.Date(2026, 3, 1, 23, 59, 59, 999_999_000, time.FixedZone("CET", 3600))),
	}
)

func succeeded[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeRows(t *testing.T, w sheet.Writer, rows ...[]sheet.Value) {
	t.Helper()
	for _, row := range rows {
		if err := w.Write(row); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(w.Finish(), w.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestValuesInCSV(t *testing.T) {
	t.Parallel()
	var file strings.Builder

	writeRows(t, succeeded(sheet.NewCSVWriter(&file, ',', typedHeader)), typedRow)

	if want := "\ufeffpostal_code,none,since,moves,at\r\n01067,,2026-03-01,-3,2026-03-01T23:59:59.999999+01:00\r\n"; file.String() != want {
		t.Errorf("got %q, want %q", file.String(), want)
	}
}

func TestValuesInXLSXKeepTheirTypes(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer

	writeRows(t, succeeded(sheet.NewXLSXWriter(&file, "list", typedHeader)), typedRow)

	book := succeeded(excelize.OpenReader(&file))
	if diff := cmp.Diff([]string{"01067", "", "2026-03-01", "-3", "2026-03-01 23:59:59 CET"}, succeeded(book.GetRows("list"))[1]); diff != "" {
		t.Errorf("-want +shown:\n%s", diff)
	}
	if kind := succeeded(book.GetCellType("list", "A2")); kind != excelize.CellTypeInlineString {
		t.Errorf("the postcode is of type %v", kind)
	}
	if serial := succeeded(book.GetCellValue("list", "C2", excelize.Options{RawCellValue: true})); serial != "46082" {
		t.Errorf("the date is stored as %q", serial)
	}
	panes, header := succeeded(book.GetPanes("list")), succeeded(book.GetStyle(succeeded(book.GetCellStyle("list", "A1"))))
	if width := succeeded(book.GetColWidth("list", "B")); !panes.Freeze || panes.YSplit != 1 || !header.Font.Bold || width < 30 {
		t.Errorf("panes %+v, font %+v, width %v", panes, header.Font, width)
	}
}

func TestTextInXLSXSurvivesAndIsNoFormula(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"=1+1", "'t Hoekje 2", "a_x000D_b", "_x000D__x000A_", "_x005F_x000D_", " <b> & \"c\"\nd ", "Łódź 🏠", "1E5"} {
		var file bytes.Buffer

		writeRows(t, succeeded(sheet.NewXLSXWriter(&file, "list", typedHeader[:1])), []sheet.Value{sheet.TextValue(text)})

		book := succeeded(excelize.OpenReader(&file))
		if got, formula := succeeded(book.GetCellValue("list", "A2")), succeeded(book.GetCellFormula("list", "A2")); got != text || formula != "" {
			t.Errorf("%q reads as %q, with the formula %q", text, got, formula)
		}
	}
}

func TestAFullSheetIsRefusedBeforeAnyByteAndLeavesNoFile(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	var file bytes.Buffer
	w := succeeded(sheet.NewXLSXWriter(&file, "list", typedHeader[:1]))
	for range sheet.MaxWrittenRows {
		if err := w.Write(nil); err != nil {
			t.Fatal(err)
		}
	}

	if err := w.Write(nil); !errors.Is(err, sheet.ErrSheetFull) || file.Len() > 0 {
		t.Errorf("got %v after %d bytes", err, file.Len())
	}
	// These rows are more than excelize keeps in memory.
	if named := succeeded(filepath.Glob(temp + "/*/*")); len(named) > 0 {
		t.Errorf("a killed process would leave %v", named)
	}
	if err := w.Close(); err != nil || len(succeeded(os.ReadDir(temp))) > 0 {
		t.Errorf("error %v, left %v", err, succeeded(os.ReadDir(temp)))
	}
}

func TestAWorkbookThatCannotBeStoredSaysSoAndLeavesNoFile(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	gone, out := io.Pipe()
	_ = gone.Close()
	w := succeeded(sheet.NewXLSXWriter(out, "list", typedHeader))

	if err := errors.Join(w.Finish(), w.Close()); !errors.Is(err, io.ErrClosedPipe) || len(succeeded(os.ReadDir(temp))) > 0 {
		t.Errorf("error %v, left %v", err, succeeded(os.ReadDir(temp)))
	}
}
