package sheet_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"domicile/internal/platform/sheet"
)

const (
	sheetPart   = "xl/worksheets/sheet1.xml"
	stringsPart = "xl/sharedStrings.xml"
	nameRow     = `<row><c t="inlineStr"><is><t>Name</t></is></c></row>`
)

// parts are the files of an archive, for the workbooks that excelize would not write.
type parts map[string]string

// bareWorkbook has one sheet with these rows. Style 1 has the format, and the only shared string is Ada.
func bareWorkbook(rows, format string) parts {
	return parts{
		"_rels/.rels": `<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/` + sheetPart + `"/>
			<Relationship Id="b" Type="x/styles" Target="styles.xml"/>
			<Relationship Id="c" Type="x/sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="Staff" r:id="a"/></sheets></workbook>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		stringsPart: `<sst><si><t>Ada</t></si></sst>`,
		sheetPart:   `<worksheet><sheetData>` + rows + `</sheetData></worksheet>`,
	}
}

func staff(rows string) parts { return bareWorkbook(nameRow+rows, "General") }

func (p parts) with(name, content string) parts {
	p[name] = content
	return p
}

func (p parts) without(name string) parts {
	delete(p, name)
	return p
}

// zip packs the parts, and whatever more adds.
func (p parts) zip(tb testing.TB, more ...func(*zip.Writer)) []byte {
	tb.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		method := zip.Store
		if len(p[name]) > 1<<20 {
			method = zip.Deflate
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		must(tb, err)
		_, err = io.WriteString(w, p[name])
		must(tb, err)
	}
	for _, add := range more {
		add(archive)
	}
	must(tb, archive.Close())
	return file.Bytes()
}

// bomb adds a part that unpacks to the start and a gigabyte of the filler, and claims to have the given size.
func bomb(tb testing.TB, name, start, filler string, claimed uint64) func(*zip.Writer) {
	tb.Helper()
	pack := func(text []byte) []byte {
		var packed bytes.Buffer
		w, err := flate.NewWriter(&packed, flate.DefaultCompression)
		must(tb, err)
		_, err = w.Write(text)
		must(tb, errors.Join(err, w.Flush()))
		return packed.Bytes()
	}
	packed := append(pack([]byte(start)), bytes.Repeat(pack(bytes.Repeat([]byte(filler), 1<<20/len(filler))), 1<<10)...)
	return func(archive *zip.Writer) {
		w, err := archive.CreateRaw(&zip.FileHeader{
			Name: name, Method: zip.Deflate, CompressedSize64: uint64(len(packed)), UncompressedSize64: claimed,
		})
		must(tb, err)
		_, err = w.Write(packed)
		must(tb, err)
	}
}

// putRows fills a sheet from A1, and adds it if need be.
func putRows(tb testing.TB, f *excelize.File, name string, rows ...[]any) {
	tb.Helper()
	_, err := f.NewSheet(name)
	must(tb, err)
	for i, row := range rows {
		cell, err := excelize.CoordinatesToCellName(1, i+1)
		must(tb, errors.Join(err, f.SetSheetRow(name, cell, &row)))
	}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func readBytes(tb testing.TB, file []byte, o sheet.Options) sheet.Table {
	tb.Helper()
	table, err := sheet.Read(bytes.NewReader(file), o)
	if err != nil {
		tb.Fatalf("%#v", err)
	}
	return table
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func refused(t *testing.T, file []byte, o sheet.Options, want sheet.Error) {
	t.Helper()
	table, err := sheet.Read(bytes.NewReader(file), o)
	got, _ := errors.AsType[*sheet.Error](err)
	same(t, &want, got)
	if table.Header.Cells != nil || table.Rows != nil {
		t.Errorf("got a table of %d rows", len(table.Rows))
	}
}
