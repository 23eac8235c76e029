package sheet

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// newTable gathers the rows below the header, and stops at the first fault or limit.
func newTable(h header, records iter.Seq[record]) (Table, error) {
	switch {
	case h.fault != nil:
		return Table{}, h.fault
	case h.empty():
		return Table{}, &Error{Cause: Empty}
	}
	table := Table{Header: h.Row}
	var widths []int
	cells := 0
	for r := range records {
		cells += len(r.Cells)
		if r.Number > h.Number {
			table.noteUncalculated(r)
		}
		switch {
		case cells > MaxCells:
			return Table{}, &Error{Cause: TooManyCells}
		case r.Number <= h.Number:
		case r.fault != nil:
			return Table{}, r.fault
		case len(r.Cells) == 0, slices.Equal(r.Cells, h.Cells):
		case len(table.Rows) == MaxRows:
			return Table{}, &Error{Cause: TooManyRows}
		default:
			table.Rows, widths = append(table.Rows, r.Row), append(widths, r.width)
		}
	}
	table.measure(h.width, widths)
	return table, nil
}

func (t *Table) noteUncalculated(r record) {
	for _, column := range r.uncalculated {
		if t.Uncalculated == nil {
			t.Uncalculated = map[int]int{}
		}
		t.Uncalculated[column] = cmp.Or(t.Uncalculated[column], r.Number)
	}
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
