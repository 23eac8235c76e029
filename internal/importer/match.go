package importer

import (
	"iter"
	"slices"

	"domicile/domain"
)

// matcher pairs rows with known people, strongest evidence first. A person is at most one
// row, so namesakes who came in together are each found again, and suspected of nothing.
type matcher struct {
	rows   []*row
	people []*acquaintance
	shared map[string]bool // e-mail addresses of several rows, or of several people
}

func newMatcher(rows []*row, people []*acquaintance) *matcher {
	m := &matcher{rows: rows, people: people, shared: map[string]bool{}}
	inFile, inRegister := map[string]bool{}, map[string]bool{}
	see := func(seen map[string]bool, address string) {
		if seen[address] {
			m.shared[address] = true
		}
		seen[address] = true
	}
	for _, r := range rows {
		see(inFile, r.traits.email)
	}
	for _, a := range people {
		see(inRegister, caseless(a.details.Email))
	}
	return m
}

func numbered(r *row) bool   { return r.traits.number != "" }
func numberless(r *row) bool { return r.traits.number == "" }
func housed(r *row) bool     { return r.traits.home != "" }

func (m *matcher) ownEmail(r *row) bool { return r.traits.email != "" && !m.shared[r.traits.email] }

// match gives each row its person, where there is no doubt.
func (m *matcher) match() {
	pair := func(e evidence, conditions ...func(*row) bool) {
		for r, a := range m.agreeing(e, conditions) {
			r.person, a.matched = a, true
		}
	}
	pair(anyNumber|anyName, numbered)
	pair(heldNumber, numbered)
	pair(anyName|anyEmail|anyHome, numberless)
	pair(presentEmail, numberless, m.ownEmail)
	pair(anyEmail|anyName, numberless, m.ownEmail)
	pair(anyName|anyHome, numberless, housed)
}

// suspect refuses the rows left over that may be one of the people left over.
func (m *matcher) suspect() {
	refuse := func(code string, e evidence, conditions ...func(*row) bool) {
		for r, a := range m.agreeing(e, conditions) {
			r.note(domain.Problem{Code: code, Hint: a.details.Number})
		}
	}
	refuse(codeKnownEmail, presentEmail, numbered, m.ownEmail)
	refuse(codeKnownHome, anyName|anyHome, numbered, housed)
	refuse(codeKnownName, anyName, numberless, func(r *row) bool { return !m.ownEmail(r) })
}

// agreeing yields each unmatched row that meets the conditions with an unmatched person who agrees with it, if any does.
func (m *matcher) agreeing(e evidence, conditions []func(*row) bool) iter.Seq2[*row, *acquaintance] {
	return func(yield func(*row, *acquaintance) bool) {
		var index map[traits][]*acquaintance
		for _, r := range m.rows {
			if r.person != nil || slices.ContainsFunc(conditions, func(meets func(*row) bool) bool { return !meets(r) }) {
				continue
			}
			if index == nil {
				index = m.index(e)
			}
			key := e.ofRow(r)
			for len(index[key]) > 0 && index[key][0].matched {
				index[key] = index[key][1:]
			}
			if len(index[key]) > 0 && !yield(r, index[key][0]) {
				return
			}
		}
	}
}

func (m *matcher) index(e evidence) map[traits][]*acquaintance {
	index := map[traits][]*acquaintance{}
	for _, a := range m.people {
		if a.matched {
			continue
		}
		for key := range e.ofPerson(a) {
			index[key] = append(index[key], a)
		}
	}
	return index
}
