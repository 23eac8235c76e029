// Package sheet reads a table from a file as a spreadsheet would show it. It knows nothing of what the cells mean.
package sheet

import (
	"fmt"
	"io"
)

// Options say how to read a file, and what the caller looks for in it.
type Options struct {
	// Encoding is a WHATWG label such as windows-1252, or empty for strict UTF-8.
	// A byte-order mark overrides it, and a workbook needs none.
	Encoding string

	// Sheet names a workbook's sheet in any letter case, or is empty for the one visible sheet that fits.
	Sheet string

	// IsHeading finds the header: the row near the top with the most cells that it accepts.
	// If it accepts none, or is nil, the header is the first of the widest rows there.
	IsHeading func(cell string) bool

	// Fits says whether a sheet with this header is what the caller looks for. If it is nil, any is.
	// It only chooses between sheets: a CSV file, or the only sheet that holds anything, is read regardless.
	Fits func(header []string) bool

	// MayBeHeading accepts further cells, which count half. MayFit is asked if no sheet fits. Both may be nil.
	MayBeHeading func(cell string) bool
	MayFit       func(header []string) bool
}

// Read reads a CSV file or an XLSX workbook, whole or not at all, and writes nothing to disk.
// If the file is at fault, the error is an [*Error].
func Read(r io.Reader, o Options) (Table, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	switch {
	case err != nil:
		return Table{}, fmt.Errorf("read the file: %w", err)
	case len(data) > MaxBytes:
		return Table{}, &Error{Cause: TooLarge}
	case isZIP(data):
		return readXLSX(data, o)
	}
	if cause, ok := foreignFile(data); ok {
		return Table{}, &Error{Cause: cause}
	}
	text, err := decode(data, o.Encoding)
	if err != nil {
		return Table{}, err
	}
	if markup.MatchString(text) {
		return Table{}, &Error{Cause: Markup}
	}
	return readCSV(text, o)
}

// Table is a header and the rows below it. It leaves out empty rows, and repeats of the header.
type Table struct {
	Header Row
	Rows   []Row
	Sheet  string   // the sheet that was read; empty for CSV
	Sheets []string // the workbook's visible sheets; empty for CSV

	// Uncalculated has, by column, the first row with a formula that was saved without its result.
	// Such cells read as empty, so the caller must not use these columns.
	Uncalculated map[int]int
}

// Row is one row of a table.
type Row struct {
	Number int      // as a spreadsheet counts: empty rows count, and line breaks in cells do not
	Cells  []string // trimmed, and without the empty ones at the end
	Fit    Fit
	Hidden bool // by hand or by a filter
}

// Cell returns the cell of a column, counted from 0.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Fit says how a row's length compares with the header's.
type Fit uint8

// The cells of a row that is too long cannot be trusted to be in their columns.
const (
	Fits Fit = iota
	TooShort
	TooLong
)

// ColumnName returns what a spreadsheet calls a column, counted from 0: A to Z, then AA.
func ColumnName(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return ColumnName(column/26-1) + letter
}
