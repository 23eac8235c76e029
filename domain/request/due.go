package request

import (
	"slices"

	"domicile/domain"
)

// Due returns what approving would give the person as they are now. A correction changes
// only the parts that the employee changed, so whatever the office has done since stays.
func (s State) Due(p *domain.Person) Wish {
	if present, ok := p.Entered(s.Wording); ok && s.Kind == Correction {
		return Wish{Address: present.Value.Amended(s.Old, s.Wish.Address)}
	}
	return s.Wish
}

// Fulfilled returns what the record already has of the wish, if it has that.
// A move counts on another day too, where approving would put the same address next to itself.
func (s State) Fulfilled(p *domain.Person) (Wish, bool) {
	if s.Kind == Contact {
		present := p.DetailsOn(domain.Always().Last).Particulars
		return s.Wish, s.Wish.Contact.Over(present) == present
	}
	if s.Kind == Correction {
		present, ok := p.Entered(s.Wording)
		return Wish{Address: present.Value}, ok && present.Value == s.Due(p).Address
	}
	ahead := slices.DeleteFunc(p.Timeline(), func(r domain.Residence) bool { return r.Period.Last.Before(s.Wish.On) })
	for i, r := range ahead {
		neighbour := i == 0 || i == 1 && ahead[0].Period.Contains(s.Wish.On)
		if neighbour && slices.ContainsFunc(r.Wordings, func(w domain.Wording) bool { return w.Address == s.Wish.Address }) {
			return Wish{Address: s.Wish.Address, On: r.Since}, true
		}
	}
	return Wish{}, false
}

// MayBeDone reports whether the record has the wish, or has changed since, perhaps to it in another spelling.
func (s State) MayBeDone(h domain.History) bool {
	_, fulfilled := s.Fulfilled(h.Person())
	return s.Status == StatusOpen && (fulfilled || len(s.OvertakenBy(h)) > 0)
}
