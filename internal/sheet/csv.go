package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strings"
)

const (
	separators = ",;\t|"

	// headerDepth is how many rows may stand above the header, empty ones aside.
	headerDepth = 30
)

// sepLine is Excel's way to name the separator. Excel does not show it as a row.
var sepLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|:^~])"?[,;\t ]*\n`)

func readCSV(text string, isHeading func(string) bool) (Table, error) {
	candidates := separators
	if match := sepLine.FindStringSubmatch(text); match != nil {
		text, candidates = text[len(match[0]):], match[1]
	}
	if strings.Trim(text, separators+"\" \n") == "" {
		return Table{}, &Error{Cause: Empty}
	}
	for line := range strings.Lines(text) {
		if len(line) > MaxLineBytes {
			return Table{}, &Error{Cause: LongLine}
		}
	}
	separator, header, ok := findHeader(text, candidates, isHeading)
	if !ok {
		return Table{}, &Error{Cause: NoHeader}
	}

	table := Table{Header: header.Row}
	var widths []int
	for r := range records(text, separator) {
		switch {
		case r.Number <= header.Number, slices.Equal(r.Cells, header.Cells):
		case r.broken:
			return Table{}, &Error{Cause: Quote, Row: r.Number}
		case len(table.Rows) == MaxRows:
			return Table{}, &Error{Cause: TooManyRows}
		default:
			table.Rows, widths = append(table.Rows, r.Row), append(widths, r.width)
		}
	}
	table.measure(header.width, widths)
	return table, nil
}

// findHeader lets the headings settle the separator, so that commas in the streets cannot mislead it.
func findHeader(text, candidates string, isHeading func(string) bool) (separator rune, header record, ok bool) {
	most := 0
	for _, candidate := range candidates {
		depth := 0
		for r := range records(text, candidate) {
			headings := 0
			for _, cell := range r.Cells {
				if isHeading(cell) {
					headings++
				}
			}
			if headings > most {
				most, separator, header = headings, candidate, r
			}
			if depth++; depth > headerDepth {
				break
			}
		}
	}
	return separator, header, most > 0
}

// measure takes empty cells past the header for padding only if every row has them.
// In a single row they are what a stray separator pushed out of the last column.
func (t *Table) measure(headerWidth int, widths []int) {
	narrowest := math.MaxInt
	for _, width := range widths {
		narrowest = min(narrowest, width)
	}
	for i, width := range widths {
		switch row := &t.Rows[i]; {
		case len(row.Cells) > len(t.Header.Cells), width > max(headerWidth, narrowest):
			row.Fit = TooLong
		case width < len(t.Header.Cells):
			row.Fit = TooShort
		}
	}
}

// record is a row as the file has it.
type record struct {
	Row
	width  int  // its cells, with the empty ones at the end
	broken bool // a quotation mark is out of place, and there are no cells
}

// records yields the rows that are not empty. Quotes are strict: read
// leniently, one that is never closed would swallow the people below it.
func records(text string, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		for number := 1; ; number++ {
			rest := text[reader.InputOffset():]
			number += len(rest) - len(strings.TrimLeft(rest, "\n")) // the empty lines that the reader skips
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			r := record{Row: Row{Number: number}, broken: true}
			if err == nil {
				r = record{Row: newRow(number, cells), width: len(cells)}
			}
			if (r.broken || len(r.Cells) > 0) && !yield(r) {
				return
			}
		}
	}
}
