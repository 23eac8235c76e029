package sheet

import (
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// records yields the rows of a sheet that are not empty. The gaps between them cost nothing.
func (w *workbook) records(sheet worksheet) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader, number := rowReader{workbook: w}, 0
		w.merged = nil
		for data := range w.walk(sheet.part, MaxUnpackedBytes) {
			if data.name == "mergeCells" {
				w.readMerged(data)
			}
			if data.name != "sheetData" {
				continue
			}
			for row := range data.children {
				if row.name != "row" {
					continue
				}
				number = w.position(number, row.attr("r"), strconv.Atoi)
				if number > excelize.TotalRows {
					w.fail(TooManyRows)
				}
				if r := reader.read(row, number); w.fault != nil || !r.empty() && !yield(r) {
					return
				}
			}
		}
	}
}

// position counts from 1. A row or cell that states none follows the last; one out of order could hide another.
func (w *workbook) position(last int, stated string, parse func(string) (int, error)) int {
	if stated == "" {
		return last + 1
	}
	position, err := parse(stated)
	if err != nil || position <= last {
		w.fail(Damaged)
		return last + 1
	}
	return position
}

func columnNumber(cell string) (int, error) {
	return excelize.ColumnNameToNumber(strings.TrimRight(cell, "0123456789"))
}

// rowReader uses its buffers again for every row.
type rowReader struct {
	*workbook
	cells  []string
	stored []byte
}

func (r *rowReader) read(row element, number int) record {
	var fault *Error
	var uncalculated []int
	r.cells = r.cells[:0]
	column, hidden := 0, row.flag("hidden")
	for cell := range row.children {
		if cell.name != "c" {
			continue
		}
		column = r.position(column, cell.attr("r"), columnNumber)
		text, calculated := r.value(cell)
		if r.text += len(text); r.text > MaxTextBytes {
			r.fail(TooLargeUnpacked)
		}
		switch {
		case calculated && text == "":
		case column > MaxColumns:
			if fault == nil {
				fault = cellError(TooManyColumns, number, column-1)
			}
		case calculated:
			r.cells = append(append(r.cells, make([]string, column-1-len(r.cells))...), text)
		default:
			uncalculated = append(uncalculated, column-1)
		}
	}
	// All rows of a sheet are equally wide: none can be too short.
	result := newRecord(number, r.cells, MaxColumns)
	result.uncalculated, result.Hidden = uncalculated, hidden
	if fault != nil {
		result.fault = fault
	}
	return result
}

// value returns a cell as text, or false for a formula that was saved without its result.
func (r *rowReader) value(cell element) (text string, calculated bool) {
	var formula, present bool
	r.stored = r.stored[:0]
	for e := range cell.children {
		switch e.name {
		case "f":
			formula = true
		case "v":
			r.stored, present = e.appendText(r.stored[:0]), true
		case "is":
			r.stored, present = appendRichText(r.stored[:0], e), true
		}
	}
	kind, text := cell.attr("t"), cellText(r.stored)
	switch {
	case text == "":
		return "", !formula || present && !r.stale && (kind == "str" || kind == "inlineStr")
	case formula && r.stale && text == "0": // what programs that cannot calculate put there
		return "", false
	}
	return r.show(kind, cell.attr("s"), text), true
}

// show turns what a cell stores into what it means.
func (w *workbook) show(kind, style, stored string) string {
	switch kind {
	case "s":
		text, ok := w.shared.at(stored)
		if !ok {
			w.fail(Damaged)
		}
		return text
	case "b":
		if stored == "0" || stored == "false" {
			return "FALSE"
		}
		return "TRUE"
	case "d":
		day, _, _ := strings.Cut(stored, "T")
		if _, err := time.Parse(time.DateOnly, day); err == nil {
			return day
		}
	case "", "n":
		number, err := strconv.ParseFloat(stored, 64)
		if err != nil {
			w.fail(Damaged)
		}
		var format numberFormat
		if i, _ := strconv.Atoi(style); i >= 0 && i < len(w.styles) { // no style is the first
			format = w.styles[i]
		}
		return format.show(number, w.date1904)
	}
	return stored
}
