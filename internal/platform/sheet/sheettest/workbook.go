// Package sheettest makes files for tests that read tables.
package sheettest

import (
	"testing"

	"github.com/xuri/excelize/v2"
)

// Workbook returns an XLSX file. It has one empty sheet, Sheet1, when fill gets it.
func Workbook(tb testing.TB, fill func(f *excelize.File)) []byte {
	tb.Helper()
	f := excelize.NewFile()
	defer f.Close()
	fill(f)
	file, err := f.WriteToBuffer()
	if err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}
