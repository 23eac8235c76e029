package sheet

import "iter"

// headerDepth is how many rows may stand above the header, empty ones aside.
const headerDepth = 30

// header is the row that names the columns. It is empty if there are no rows.
type header struct {
	record
	headings int // how many of its cells the caller knows
}

// findHeader takes the first row near the top with the most known headings, else the first of the widest.
func findHeader(records iter.Seq[record], isHeading func(string) bool) header {
	var best header
	var firstFault *Error
	depth := 0
	for r := range records {
		if r.fault == nil && len(r.uncalculated) > 0 { // any heading may be one that counts
			r.fault = cellError(Uncalculated, r.Number, r.uncalculated[0])
		}
		candidate := header{record: r}
		for _, cell := range r.Cells {
			if isHeading != nil && isHeading(cell) {
				candidate.headings++
			}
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
