package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
)

const separators = ",;\t|"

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

	// The headings settle the separator, so that commas in the streets cannot mislead it.
	var best header
	var separator rune
	for i, candidate := range candidates {
		if found := findHeader(csvRecords(text, candidate), isHeading); i == 0 || found.beats(best) {
			best, separator = found, candidate
		}
	}
	return newTable(best, csvRecords(text, separator))
}

// csvRecords yields the rows that are not empty. Quotes are strict: read
// leniently, one that is never closed would swallow the people below it.
func csvRecords(text string, separator rune) iter.Seq[record] {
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
			var r record
			if err != nil {
				r = record{Row: Row{Number: number}, fault: &Error{Cause: Quote, Row: number}}
			} else {
				for i, cell := range cells {
					cells[i] = unguarded(cell)
				}
				r = newRecord(number, cells, len(cells))
			}
			if !r.empty() && !yield(r) {
				return
			}
		}
	}
}

// unguarded takes off exactly the apostrophe that [inert] puts on.
func unguarded(cell string) string {
	if bare, ok := strings.CutPrefix(cell, "'"); ok && inert(bare) == cell {
		return bare
	}
	return cell
}
