package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxMerged bounds the memory that a sheet's merged cells take.
const maxMerged = 4 * MaxRows

// merged is a cell that spans rows. Only its first row stores the value.
type merged struct{ column, first, last int }

func (w *workbook) readMerged(list element) {
	for e := range list.children {
		from, to, _ := strings.Cut(e.attr("ref"), ":")
		column, first, fromErr := excelize.CellNameToCoordinates(from)
		_, last, toErr := excelize.CellNameToCoordinates(to)
		if fromErr == nil && toErr == nil && last > first {
			w.merged = append(w.merged, merged{column - 1, first, last})
		}
		if len(w.merged) > maxMerged {
			w.fail(TooManyCells)
		}
	}
}

// spread gives the value of a merged cell to each of its rows. It makes no row of an empty one.
func (t *Table) spread(all []merged) error {
	cells := 0
	for _, m := range all {
		top, found := slices.BinarySearchFunc(t.Rows, m.first, func(r Row, number int) int { return cmp.Compare(r.Number, number) })
		if !found || t.Rows[top].Cell(m.column) == "" || m.column >= len(t.Header.Cells) {
			continue
		}
		for i := top + 1; i < len(t.Rows) && t.Rows[i].Number <= m.last; i++ {
			row := &t.Rows[i]
			missing := max(m.column+1-len(row.Cells), 0)
			if cells += 1 + missing; cells > MaxCells {
				return &Error{Cause: TooManyCells}
			}
			row.Cells = append(row.Cells, make([]string, missing)...)
			row.Cells[m.column] = t.Rows[top].Cells[m.column]
		}
	}
	return nil
}
