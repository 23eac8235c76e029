package importer

import (
	"iter"
	"slices"
)

// matcher pairs rows with known people, strongest evidence first. A person is at most one
// row, so namesakes who came in together are each found again, and suspected of nothing.
type matcher struct {
	rows   []*entry
	people []*acquaintance
	shared map[string]bool // e-mail addresses of several rows, or of several people
}

func newMatcher(rows []*entry, people []*acquaintance) *matcher {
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

func numbered(r *entry) bool   { return r.traits.number != "" }
func numberless(r *entry) bool { return r.traits.number == "" }
func housed(r *entry) bool     { return r.traits.home != "" }

func (m *matcher) ownEmail(r *entry) bool { return r.traits.email != "" && !m.shared[r.traits.email] }

// match gives each row its person. A row that fits several people equally gets one of them, and may change nothing.
func (m *matcher) match() {
	pair := func(e evidence, conditions ...func(*entry) bool) {
		for r, alike := range m.agreeing(e, conditions) {
			r.person, alike.first.matched, r.ambiguous = alike.first, true, alike.several && numberless(r)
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
func (m *matcher) suspect(choices map[int]Choice) {
	ask := func(code string, e evidence, conditions ...func(*entry) bool) {
		for r, alike := range m.agreeing(e, append(conditions, func(r *entry) bool { return r.suspect == nil })) {
			a := alike.first
			r.suspect, r.AsksIdentity = a, true
			switch choices[r.Number].Identity {
			case SamePerson:
				r.person, a.matched = a, true
			case Namesake:
			default:
				a.suspected, r.suspicion = true, code
			}
		}
	}
	ask(codeKnownNumber, bareNumber, numbered)
	ask(codeKnownEmail, presentEmail, numbered, m.ownEmail)
	ask(codeKnownHome, anyName|anyHome, numbered, housed)
	ask(codeKnownName, anyName, numberless, func(r *entry) bool { return !m.ownEmail(r) })
}

// lookalikes are the people who agree in some traits.
type lookalikes struct {
	first   *acquaintance // who is still unmatched, if any is
	others  []*acquaintance
	several bool // there were, before any was matched by these traits
}

// agreeing yields each unmatched row that meets the conditions with the unmatched people who agree with it, if any do.
func (m *matcher) agreeing(e evidence, conditions []func(*entry) bool) iter.Seq2[*entry, *lookalikes] {
	return func(yield func(*entry, *lookalikes) bool) {
		var index map[traits]*lookalikes
		for _, r := range m.rows {
			if r.person != nil || slices.ContainsFunc(conditions, func(meets func(*entry) bool) bool { return !meets(r) }) {
				continue
			}
			if index == nil {
				index = m.index(e)
			}
			alike, ok := index[e.ofRow(r)]
			for ok && alike.first.matched && len(alike.others) > 0 {
				alike.first, alike.others = alike.others[0], alike.others[1:]
			}
			if ok && !alike.first.matched && !yield(r, alike) {
				return
			}
		}
	}
}

func (m *matcher) index(e evidence) map[traits]*lookalikes {
	index := map[traits]*lookalikes{}
	for _, a := range m.people {
		if a.matched {
			continue
		}
		for key := range e.ofPerson(a) {
			if alike, ok := index[key]; ok {
				alike.others, alike.several = append(alike.others, a), true
			} else {
				index[key] = &lookalikes{first: a}
			}
		}
	}
	return index
}
