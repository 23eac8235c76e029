package sheet_test

import (
	"bytes"
	"fmt"
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"

	"domicile/internal/platform/sheet"
	"domicile/internal/platform/sheet/sheettest"
)

// BenchmarkRead shows that ten times the rows cost about ten times the time: ns/row stays level.
func BenchmarkRead(b *testing.B) {
	for _, kind := range []struct {
		name string
		make func(testing.TB, int) []byte
	}{{"CSV", largeCSV}, {"XLSX", largeWorkbook}} {
		for _, rows := range []int{sheet.MaxRows / 100, sheet.MaxRows / 10, sheet.MaxRows} {
			b.Run(fmt.Sprint(kind.name, "/", rows), func(b *testing.B) {
				file := kind.make(b, rows)
				b.ReportAllocs()
				for b.Loop() {
					if got := len(readBytes(b, file, options).Rows); got != rows {
						b.Fatalf("got %d rows", got)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
				b.ReportMetric(float64(len(file))/(1<<20), "file-MB")
			})
		}
	}
}

// largeRow has 15 columns. Row 0 is the header.
func largeRow(i int) []any {
	if i == 0 {
		return []any{"No", "Given", "Name", "Mail", "Dept", "Pay", "Hired", "Left", "Street", "House", "Extra", "Zip", "City", "Land", "Since"}
	}
	return []any{
		i, "Jörg", fmt.Sprint("Lind", i%9973), fmt.Sprint(i, "@x.example"), "Sales", "M", 30000 + i%9001, 46000,
		fmt.Sprint("Weg ", i%997), i % 199, "c/o", 10000 + i%89989, "Bonn", "DE", 40000 + i%5003,
	}
}

func largeCSV(_ testing.TB, rows int) []byte {
	var file bytes.Buffer
	for i := range rows + 1 {
		for _, cell := range largeRow(i) {
			fmt.Fprint(&file, cell, ";")
		}
		file.WriteByte('\n')
	}
	return file.Bytes()
}

func largeWorkbook(tb testing.TB, rows int) []byte {
	return sheettest.Workbook(tb, func(f *excelize.File) {
		stream, err := f.NewStreamWriter("Sheet1")
		must(tb, err)
		for i := range rows + 1 {
			must(tb, stream.SetRow("A"+strconv.Itoa(i+1), largeRow(i)))
		}
		must(tb, stream.Flush())
	})
}
