package domain

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// residences is every residence as it was entered, in the order of recording.
// [Person.Timeline] works out what follows from them.
type residences []residence

type residence struct {
	ID          uuid.UUID
	Since       civil.Date `json:",omitzero"` // zero when unknown
	KnownOn     civil.Date `json:",omitzero"` // a day on which a residence without Since is known to have held
	BeforeFirst bool       // it came before the residence without Since
	Retracted   bool

	// The address as entered, under the residence's id, and then its renamings.
	Wordings series[Address]
}

func (rs *residences) open(r residence, address Address) {
	r.Wordings.start(r.ID, address)
	if rs.find(r.ID) != nil { // only in bad history
		*rs = slices.DeleteFunc(*rs, func(old residence) bool { return old.ID == r.ID })
	}
	*rs = append(*rs, r)
}

func (rs residences) find(id uuid.UUID) *residence {
	for i := range rs {
		if rs[i].ID == id {
			return &rs[i]
		}
	}
	return nil
}

// live returns the residence unless it is unknown or retracted.
func (rs residences) live(id uuid.UUID) *residence {
	if r := rs.find(id); r != nil && !r.Retracted {
		return r
	}
	return nil
}

// holding returns the residence that a wording belongs to.
func (rs residences) holding(wording uuid.UUID) *residence {
	for i := range rs {
		if rs[i].Wordings.find(wording) != nil {
			return &rs[i]
		}
	}
	return nil
}

// startingOn finds, for the zero date, the residence with no known first day.
func (rs residences) startingOn(day civil.Date) *residence {
	for i := range slices.Backward(rs) {
		if !rs[i].Retracted && rs[i].Since == day {
			return &rs[i]
		}
	}
	return nil
}

func (rs residences) checkDayFree(field string, day civil.Date, offer string) error {
	other := rs.startingOn(day)
	switch {
	case other == nil:
		return nil
	case day.IsZero():
		return Problem{Field: field, Code: "move.first_taken", Offer: Offer{"correct-move-date", other.ID}}.refusal()
	default:
		return Problem{Field: field, Code: "move.day_taken", Day: day, Offer: Offer{offer, other.ID}}.refusal()
	}
}

// Entered returns a residence's address, or a renaming of it, as entered and corrected,
// even if it is retracted. From is the residence's first day, or the renaming's.
func (p *Person) Entered(id uuid.UUID) (Dated[Address], bool) {
	r := p.state.Residences.holding(id)
	if r == nil {
		return Dated[Address]{}, false
	}
	entered, _ := r.Wordings.lookUp(id)
	if id == r.ID {
		entered.From = r.Since
	}
	return entered, true
}

// ResidenceOf returns the residence that a wording belongs to, or the nil id.
func (p *Person) ResidenceOf(wording uuid.UUID) uuid.UUID {
	if r := p.state.Residences.holding(wording); r != nil {
		return r.ID
	}
	return uuid.Nil
}
