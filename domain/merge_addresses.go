package domain

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// residences makes one of each two that are the same stay, and adds the other record's further ones.
//
// Two different addresses cannot begin on one day, and nor can both have no first day. An invented day would be a move that never
// was, so the other record's is kept as a retracted one.
func (m *merger) residences() {
	ours, theirs := m.ours.Residences.timeline(), m.theirs.Residences.timeline()
	all, free := slices.Concat(ours, theirs), slices.Clone(ours)
	var further []residence
	for _, r := range slices.Backward(theirs) {
		i := slices.IndexFunc(free, func(o Residence) bool { return o.Since == r.Since && m.sameStay(o, r, all) })
		for j := len(free) - 1; i < 0 && j >= 0; j-- {
			if m.sameStay(free[j], r, all) {
				i = j
			}
		}
		if i < 0 {
			further = slices.Insert(further, 0, *m.theirs.Residences.find(r.ID))
			continue
		}
		m.unite(m.ours.Residences.find(free[i].ID), m.theirs.Residences.find(r.ID))
		free = slices.Delete(free, i, i+1)
	}
	for _, r := range further {
		// It came before the other record's undated residence, which says nothing about the survivor's.
		r.BeforeFirst = r.BeforeFirst && ours.undated() < 0
		if r.Retracted = m.ours.Residences.startingOn(r.Since) != nil; r.Retracted {
			m.givesWay(r.Wordings[0].Value, r.Since)
		}
		r.Wordings = slices.DeleteFunc(r.Wordings, func(w entry[Address]) bool { return w.Retracted })
		m.ours.Residences = append(m.ours.Residences, r)
	}
	// Blanking must reach an address in both records, also where one of the two was left out.
	for _, r := range m.theirs.Residences {
		for _, o := range m.ours.Residences {
			leftOut := slices.Contains(m.Without, r.ID) || slices.Contains(m.Without, o.ID)
			if leftOut && m.theirs.Residences.find(o.ID) == nil && m.alike(o.Wordings.on(m.today), r.Wordings.on(m.today)) {
				m.same = append(m.same, SameAddress{o.ID, r.ID})
			}
		}
	}
}

// sameStay holds for one address in periods that overlap, unless the person moved elsewhere between the two first days.
func (m *merger) sameStay(a, b Residence, all Timeline) bool {
	if _, overlap := a.Period.Overlap(b.Period); !overlap {
		return false
	}
	from, until := earlier(a.Period.First, b.Period.First), later(a.Period.First, b.Period.First)
	if from != Always().First && slices.ContainsFunc(all, func(r Residence) bool { return r.Since.After(from) && r.Since.Before(until) }) {
		return false
	}
	return slices.ContainsFunc(a.Wordings, func(v Wording) bool {
		return slices.ContainsFunc(b.Wordings, func(w Wording) bool { return m.alike(v.Address, w.Address) })
	})
}

// unite keeps the survivor's spelling and first day, and fills the gaps. A renaming that only the other record knows is such a gap.
func (m *merger) unite(ours, theirs *residence) {
	m.same = append(m.same, SameAddress{ours.ID, theirs.ID})
	if ours.Since.IsZero() && m.ours.Residences.startingOn(theirs.Since) == nil {
		ours.Since = theirs.Since
	}
	switch renamings := theirs.Wordings.entriesWith(anyFact)[1:]; {
	case len(ours.Wordings) > 1:
	case len(renamings) > 0:
		ours.Wordings[0].Value = theirs.Wordings[0].Value
		ours.Wordings = append(ours.Wordings, renamings...)
	default:
		ours.Wordings[0].Value = filled(ours.Wordings[0].Value, theirs.Wordings[0].Value)
	}
}

func filled(a, from Address) Address {
	for _, part := range addressParts {
		*part.In(&a) = cmp.Or(part.Of(a), part.Of(from))
	}
	return a
}

// postalAddresses follows the rules of residences.
func (m *merger) postalAddresses() {
	own := (&Person{state: m.ours}).PostalAddresses()
	for _, theirs := range (&Person{state: m.theirs}).PostalAddresses() {
		same, found := first(own, func(a PostalAddress) bool {
			_, overlap := a.Period().Overlap(theirs.Period())
			return overlap && m.alike(a.Address, theirs.Address)
		})
		if !found {
			copied := *m.theirs.Postal.find(theirs.ID)
			if copied.Retracted = m.ours.Postal.checkDayFree("", theirs) != nil; copied.Retracted {
				m.givesWay(theirs.Address, theirs.From)
			}
			m.ours.Postal = append(m.ours.Postal, copied)
			continue
		}
		m.same = append(m.same, SameAddress{same.ID, theirs.ID})
		ours := m.ours.Postal.find(same.ID)
		ours.Address = filled(ours.Address, theirs.Address)
		if ours.From.IsZero() && m.ours.Postal.checkDayFree("", theirs) == nil {
			ours.From = theirs.From
		}
	}
	for _, theirs := range m.theirs.Postal {
		for _, ours := range m.ours.Postal {
			leftOut := slices.Contains(m.Without, theirs.ID) || slices.Contains(m.Without, ours.ID)
			if leftOut && m.theirs.Postal.find(ours.ID) == nil && m.alike(ours.Address, theirs.Address) {
				m.same = append(m.same, SameAddress{ours.ID, theirs.ID})
			}
		}
	}
}

func (m *merger) givesWay(a Address, day civil.Date) {
	problem := Problem{Code: "merge.same_day", Day: day, Value: strings.Join(a.Lines(), ", ")}
	if day.IsZero() {
		problem.Code = "merge.no_day"
	}
	m.notice(problem)
}

// Returned reports whether a merge had copied an address to the person, and was undone. Only their history still has it.
func (p *Person) Returned(address uuid.UUID) bool {
	return slices.Contains(p.state.Returned, address) && p.state.Residences.find(address) == nil && p.state.Postal.find(address) == nil
}
