package importer

import (
	"slices"
	"strings"
	"unicode"

	"domicile/domain"
	"domicile/internal/picklist"
)

// picks gives a file's departments and the like the spelling that the register has, or else that of the first row with them.
// It comes before a row is compared with its person, so that another spelling is no change.
type picks struct {
	*picklist.Lists
	unused []string               // the facts that the register had no values of
	told   map[domain.Problem]int // in which row
}

func newPicks(lists *picklist.Lists) *picks {
	p := &picks{Lists: lists, told: map[domain.Problem]int{}}
	for _, fact := range picklist.Facts() {
		if lists.Empty(fact) {
			p.unused = append(p.unused, fact.Name)
		}
	}
	return p
}

// spell takes what the row's person has today. Once it has seen all rows, it changes the lists no more.
func (p *picks) spell(r *Row, own domain.Details) {
	for _, fact := range picklist.Facts() {
		value, said := p.Pick(fact, visible(fact.Of(r.Values.Details)), fact.Of(own))
		if len(said) > 0 && said[0].Hint == value {
			fact.Set(&r.Values.Details, value)
			r.respelled = append(r.respelled, said...)
		}
	}
}

// tellOnce leaves each warning about a value on the first row that brings it in.
func (p *picks) tellOnce(r *Row) {
	if r.Outcome != Overtaken && r.change != LeaveOut {
		r.Problems = append(r.Problems, r.respelled...)
	}
	var inRow []domain.Problem
	r.Problems = slices.DeleteFunc(r.Problems, func(said domain.Problem) bool {
		about := domain.Problem{Field: said.Field, Value: said.Value}
		switch said.Code {
		case picklist.New, picklist.Near:
			// In the file that begins a list every value is new, and codes are all much alike.
			if slices.Contains(p.unused, said.Field) && (said.Code == picklist.New || strings.ContainsFunc(said.Value, unicode.IsDigit)) {
				return true
			}
		case picklist.Respelled, picklist.Renamed:
		default:
			return false
		}
		first, told := p.told[about]
		if !told && r.Outcome != Refused {
			p.told[about] = r.Number
		}
		again := told && first < r.Number || slices.Contains(inRow, about)
		if r.Outcome != Refused {
			inRow = append(inRow, about)
		}
		return again
	})
}
