// Package sheet reads a table from a file as a spreadsheet would show it. It knows nothing of what the cells mean.
package sheet

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// The limits of a file.
const (
	MaxBytes     = 50 << 20
	MaxRows      = 500_000 // below the header, not counting empty ones
	MaxLineBytes = 1 << 20
)

// Table is a header and the rows below it. It leaves out empty rows, and repeats of the header.
type Table struct {
	Header Row
	Rows   []Row
}

// Row is one row of a table.
type Row struct {
	Number int      // as a spreadsheet counts: empty rows count, and line breaks in cells do not
	Cells  []string // trimmed, and without the empty ones at the end
	Fit    Fit
}

// Cell returns the cell of a column, counted from 0.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Fit says how a row's length compares with the header's.
type Fit int

// The cells of a row that is too long cannot be trusted to be in their columns.
const (
	Fits Fit = iota
	TooShort
	TooLong
)

// Cause is why a file cannot be read.
type Cause string

// The causes.
const (
	Empty       Cause = "empty"
	TooLarge    Cause = "too_large"
	TooManyRows Cause = "too_many_rows"
	LongLine    Cause = "long_line"
	Workbook    Cause = "workbook"
	OldWorkbook Cause = "old_workbook"
	PDF         Cause = "pdf"
	Encoding    Cause = "encoding"
	Quote       Cause = "quote"
	NoHeader    Cause = "no_header"
)

// Error means that the file itself is at fault. It quotes nothing from it.
type Error struct {
	Cause Cause
	Row   int // 0 when no single row is to blame
}

func (e *Error) Error() string { return "unreadable file: " + string(e.Cause) }

// Read reads a CSV file. The header is the row near the top that has the most cells which isHeading accepts.
func Read(r io.Reader, isHeading func(cell string) bool) (Table, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Table{}, fmt.Errorf("read the file: %w", err)
	}
	text, err := decode(data)
	if err != nil {
		return Table{}, err
	}
	return readCSV(text, isHeading)
}

func newRow(number int, cells []string) Row {
	end := len(cells)
	for end > 0 && strings.TrimSpace(cells[end-1]) == "" {
		end--
	}
	row := Row{Number: number, Cells: slices.Clone(cells[:end])}
	for i, cell := range row.Cells {
		row.Cells[i] = strings.TrimSpace(cell)
	}
	return row
}

// ColumnName returns what a spreadsheet calls a column, counted from 0: A to Z, then AA.
func ColumnName(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return ColumnName(column/26-1) + letter
}
