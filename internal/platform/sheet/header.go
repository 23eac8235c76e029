package sheet

import (
	"iter"
	"strings"
)

// headerDepth is how many rows may stand above the header, empty ones aside.
const headerDepth = 30

// header is the row that names the columns. It is empty if there are no rows.
type header struct {
	record
	headings int // the weight of the cells that the caller knows
}

// findHeader takes the first row near the top with the most known headings, else the first of the widest.
func findHeader(records iter.Seq[record], o Options) header {
	var best header
	var firstFault *Error
	depth := 0
	for r := range records {
		if r.fault == nil && len(r.uncalculated) > 0 { // any heading may be one that counts
			r.fault = cellError(Uncalculated, r.Number, r.uncalculated[0])
		}
		candidate := header{record: r}
		for _, cell := range r.Cells {
			candidate.headings += o.weigh(cell)
		}
		if firstFault == nil {
			firstFault = r.fault
		}
		if candidate.headings == 0 {
			candidate.fault = firstFault // the row that could not be read may be the true header
		}
		if depth == 0 || candidate.beats(best) {
			best = candidate
		}
		if depth++; depth > headerDepth {
			break
		}
	}
	return best
}

func (h header) beats(other header) bool {
	if h.headings > 0 || other.headings > 0 {
		return h.headings > other.headings
	}
	return len(h.Cells) > len(other.Cells)
}

func (o Options) weigh(cell string) int {
	switch {
	case strings.Count(cell, `"`)%2 == 1: // half of a quoted cell, cut at the wrong separator
		return 0
	case o.IsHeading != nil && o.IsHeading(cell):
		return 2
	case o.MayBeHeading != nil && o.MayBeHeading(cell):
		return 1
	}
	return 0
}
