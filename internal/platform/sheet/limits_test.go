package sheet_test

import (
	"archive/zip"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"domicile/internal/platform/sheet"
)

// The cap is on all that is allocated, which no peak can exceed. So these tests must not run in parallel.
func underCap(t *testing.T, megabytes uint64, read func()) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	read()
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > megabytes {
		t.Errorf("allocated %d MB, more than %d", used, megabytes)
	}
}

func TestAFilePastALimitIsRefusedUnderACapOnMemory(t *testing.T) {
	const start = `<worksheet><sheetData>` + nameRow + `<row>`
	sheetBomb := func(start, filler string, claimed uint64) []byte {
		return staff("").without(sheetPart).zip(t, bomb(t, sheetPart, start, filler, claimed))
	}
	long := strings.Repeat("a", sheet.MaxCellLength)
	sharing := func(text string, rows int) []byte {
		return staff(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, rows)).with(stringsPart, `<sst><si><t>`+text+`</t></si></sst>`).zip(t)
	}
	crowd := staff("")
	for i := range 10_000 {
		crowd[fmt.Sprint(i)] = ""
	}
	var padded []func(*zip.Writer) // large enough to pass the packing ratio
	for i := range 12 {
		padded = append(padded, bomb(t, fmt.Sprint(i), "", "a", 90<<20))
	}
	largeBomb := staff("").zip(t, padded...)
	unpacked := sheet.Error{Cause: sheet.TooLargeUnpacked}

	for _, c := range []struct {
		name      string
		file      []byte
		megabytes uint64
		want      sheet.Error
	}{
		{"bytes", make([]byte, sheet.MaxBytes+1), 256, sheet.Error{Cause: sheet.TooLarge}},
		{"CSV rows", []byte("Name\n" + strings.Repeat("a\n", 4*sheet.MaxRows)), 256, sheet.Error{Cause: sheet.TooManyRows}},
		{"CSV cell", []byte("Name,City\nAda,a" + long), 8, sheet.Error{Cause: sheet.LongCell, Row: 2, Column: "B"}},
		{
			"CSV columns", []byte("Name\n" + strings.Repeat(",", sheet.MaxColumns) + "a"), 8,
			sheet.Error{Cause: sheet.TooManyColumns, Row: 2, Column: "AMK"},
		},
		{"XLSX cell", sharing("a"+long, 1), 8, sheet.Error{Cause: sheet.LongCell, Row: 2, Column: "A"}},
		{
			"the last cell of a sheet", bareWorkbook(`<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, "").zip(t), 1,
			sheet.Error{Cause: sheet.TooManyColumns, Row: 1048576, Column: "XFD"},
		},
		{"XLSX rows", staff(strings.Repeat(`<row><c><v>1</v></c></row>`, sheet.MaxRows+1)).zip(t), 64, sheet.Error{Cause: sheet.TooManyRows}},
		{"cells far apart", staff(strings.Repeat(`<row><c r="AMJ"><v>1</v></c></row>`, 100_000)).zip(t), 768, sheet.Error{Cause: sheet.TooManyCells}},
		{"one text in many cells", sharing(long, 10_000), 16, unpacked},
		{"many parts", crowd.zip(t), 8, sheet.Error{Cause: sheet.Archive}},
		{"a large bomb", largeBomb, 64, unpacked},
		{"a small bomb", sheetBomb(start, "<c/>", 500<<20), 8, unpacked},
		{"a bomb that claims to be small", sheetBomb(start, "<c/>", 10_000), 8, sheet.Error{Cause: sheet.Damaged}},
		{"an endless text", sheetBomb(start+"<c><v>", "a", 100<<20), 16, unpacked},
		{"endless attributes", sheetBomb(start+"<c", ` a=""`, 100<<20), 96, unpacked},
		{"endless nesting", sheetBomb(start, "<a>", 100<<20), 8, sheet.Error{Cause: sheet.Damaged}},
	} {
		t.Run(c.name, func(t *testing.T) {
			underCap(t, c.megabytes, func() { refused(t, c.file, options, c.want) })
		})
	}
}

func TestAFileAtTheLimitsIsRead(t *testing.T) {
	cell := strings.Repeat("ö", sheet.MaxCellLength)
	same(t, cell, read(t, "Name\n"+strings.Repeat(",", sheet.MaxColumns-1)+cell+",,").Rows[0].Cell(sheet.MaxColumns-1))
	same(t, sheet.MaxRows, len(read(t, "Name\n"+strings.Repeat("a\n", sheet.MaxRows)).Rows))

	file := staff(`<row r="1048576"><c t="s"><v>0</v></c><c r="XFD1048576" s="1"/></row>`).zip(t)
	underCap(t, 1, func() {
		same(t, []sheet.Row{{Number: 1048576, Cells: []string{"Ada"}}}, readBytes(t, file, options).Rows)
	})
}

func TestEmptyRowsOfAWorkbookDoNotCountTowardsTheLimit(t *testing.T) {
	file := staff(strings.Repeat(`<row><v></v></row>`, sheet.MaxRows+1) + `<row><c><v>1</v></c></row>`).zip(t)

	same(t, 1, len(readBytes(t, file, options).Rows))
}
