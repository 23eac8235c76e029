package picklist

import (
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"domicile/internal/platform/search"
)

const (
	// near is the least likeness at which a value is proposed for another. "Slaes" and "Sales" have 0.8.
	near = 0.6
	// These bound the work for a file with thousands of new values, as when a column is mistaken for another.
	maxProposals, maxCompared = 200, 1000
)

// nearest returns the value that was probably meant, or nothing if none comes close.
func (l *Lists) nearest(on *list, typed string) (value string) {
	if l.proposed++; l.proposed > maxProposals {
		return ""
	}
	if l.scoped { // the values are everybody's
		return ""
	}
	best, folded := 0.0, search.Fold(typed)
	for _, other := range on.values[:min(len(on.values), maxCompared)] {
		if score := likeness(folded, search.Fold(other)); score >= near && score > best {
			value, best = other, score
		}
	}
	return value
}

// likeness takes a shortened word, such as "eng" for "engineering", to be just near enough.
func likeness(a, b string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	if a == "" {
		return 0
	}
	score := 1 - float64(edlib.OSADamerauLevenshteinDistance(a, b))/float64(max(utf8.RuneCountInString(a), utf8.RuneCountInString(b)))
	if len(a) >= 3 && strings.HasPrefix(b, a) {
		return max(score, near)
	}
	return score
}
