package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// record is a row as the file has it.
type record struct {
	Row
	width int    // its cells, with the empty ones at the end
	fault *Error // refuses the file if the row is part of the table; a title or another sheet may have one

	uncalculated []int // the columns of formulas that were saved without their results
}

// newRecord copies the cells, so the caller may use their slice again.
func newRecord(number int, cells []string, width int) record {
	end := len(cells)
	for end > 0 && strings.TrimSpace(cells[end-1]) == "" {
		end--
	}
	r := record{Row: Row{Number: number, Cells: slices.Clone(cells[:min(end, MaxColumns)])}, width: width}
	if end > MaxColumns {
		r.fault = cellError(TooManyColumns, number, end-1)
	}
	for i, cell := range r.Cells {
		if r.fault == nil && len(cell) > MaxCellLength && utf8.RuneCountInString(cell) > MaxCellLength {
			r.fault = cellError(LongCell, number, i)
		}
		r.Cells[i] = strings.TrimSpace(cell)
	}
	return r
}

func (r record) empty() bool { return len(r.Cells) == 0 && r.fault == nil && len(r.uncalculated) == 0 }
