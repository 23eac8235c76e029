package sheet_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"domicile/internal/platform/sheet"
)

// FuzzRead also packs its input into a workbook, since chance does not get past an archive's checksums.
func FuzzRead(f *testing.F) {
	f.Add("sep=;\nTitle\nName;City\n'=1;\"a\r\nb\"\n", "")
	f.Add("\xff\xfeN\x00,\x00\n\x00", "utf-16")
	f.Add(string(staff("").zip(f)), "")
	f.Add(nameRow+`<row r="3"><c r="B3" s="1"><v>1067</v></c><c t="s"><v>0</v></c></row>`, `[&lt;=99999]00000;"D-"00\-##_ `)
	f.Add(nameRow+`<row><c s="1"><f>A1</f><v>46082.5</v></c><c t="d"><v>2026-03-01T00:00</v></c></row>`, "[$-407]d.m.yy h:mm")
	f.Add(`<row><c t="inlineStr"><is><r><t>a_x000D__xD842_</t></r></is></c><c t="b"><v>1</v></c></row>`, "")

	f.Fuzz(func(t *testing.T, content, format string) {
		checkSound(t, []byte(content), options)
		checkSound(t, []byte(content), sheet.Options{Encoding: format})
		checkSound(t, bareWorkbook(content, format).zip(t), options)
	})
}

func checkSound(t *testing.T, file []byte, o sheet.Options) {
	t.Helper()
	table, err := sheet.Read(bytes.NewReader(file), o)
	if err != nil {
		if fault, ok := errors.AsType[*sheet.Error](err); !ok || fault == nil || table.Rows != nil {
			t.Fatalf("got %#v and %d rows", err, len(table.Rows))
		}
		return
	}
	last := 0
	for _, row := range append([]sheet.Row{table.Header}, table.Rows...) {
		if row.Number <= last || len(row.Cells) == 0 || len(row.Cells) > len(table.Header.Cells) && row.Fit != sheet.TooLong {
			t.Fatalf("after row %d: %#v", last, row)
		}
		last = row.Number
		for _, cell := range row.Cells {
			if !utf8.ValidString(cell) || strings.ContainsAny(cell, "\r\x00") || cell != strings.TrimSpace(cell) {
				t.Fatalf("row %d has the cell %q", row.Number, cell)
			}
		}
	}
}
