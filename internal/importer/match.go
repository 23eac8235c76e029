package importer

import (
	"iter"
	"slices"

	"domicile/domain"
)

// matcher pairs rows with known people, strongest evidence first. A person is at most one
// row, so namesakes who came in together are each found again, and suspected of nothing.
type matcher struct {
	rows   []*Row
	people []*acquaintance
	shared map[string]bool // e-mail addresses of several rows, or of several people
}

func newMatcher(rows []*Row, people []*acquaintance) *matcher {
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
		see(inRegister, caseless(a.email))
	}
	return m
}

func numbered(r *Row) bool   { return r.traits.number != "" }
func numberless(r *Row) bool { return r.traits.number == "" }
func housed(r *Row) bool     { return r.traits.home != "" }

func (m *matcher) ownEmail(r *Row) bool { return r.traits.email != "" && !m.shared[r.traits.email] }

// match gives each row its person, where there is no doubt.
func (m *matcher) match() {
	pair := func(e evidence, conditions ...func(*Row) bool) {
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

// suspect asks about the rows left over that may be one of the people left over, and refuses those with no answer.
func (m *matcher) suspect() {
	ask := func(code string, e evidence, conditions ...func(*Row) bool) {
		for r, a := range m.agreeing(e, append(conditions, func(r *Row) bool { return r.suspect == nil })) {
			r.suspect, r.AsksIdentity = a, true
			switch r.choice.Identity {
			case SamePerson:
				r.person, a.matched = a, true
			case Namesake:
			default:
				a.suspected = true
				r.note(domain.Problem{Code: code, Hint: a.Number})
			}
		}
	}
	ask(codeKnownEmail, presentEmail, numbered, m.ownEmail)
	ask(codeKnownHome, anyName|anyHome, numbered, housed)
	ask(codeKnownName, anyName, numberless, func(r *Row) bool { return !m.ownEmail(r) })
}

// agreeing yields each unmatched row that meets the conditions with an unmatched person who agrees with it, if any does.
func (m *matcher) agreeing(e evidence, conditions []func(*Row) bool) iter.Seq2[*Row, *acquaintance] {
	return func(yield func(*Row, *acquaintance) bool) {
		var index map[traits][]*acquaintance
		for _, r := range m.rows {
			if r.person != nil || slices.ContainsFunc(conditions, func(meets func(*Row) bool) bool { return !meets(r) }) {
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
