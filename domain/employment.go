package domain

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Employment is one period of working here.
type Employment struct {
	ID      uuid.UUID
	HiredOn civil.Date `json:",omitzero"` // zero when unknown, which counts as employed all along
	LeftOn  civil.Date `json:",omitzero"` // the last day; zero while there is no end
}

// Period returns the days of the employment.
func (e Employment) Period() Period { return between(e.HiredOn, e.LeftOn) }

// Employments returns the person's employments, oldest first.
func (p *Person) Employments() []Employment { return p.state.Employments.live() }

// Employment returns an employment by its id, even if it is retracted.
func (p *Person) Employment(id uuid.UUID) (Employment, bool) {
	if e := p.state.Employments.find(id); e != nil {
		return e.Employment, true
	}
	return Employment{}, false
}

type employments []employment

type employment struct {
	Employment
	Retracted bool
}

func (es *employments) open(id uuid.UUID, hiredOn civil.Date) {
	*es = slices.DeleteFunc(*es, func(e employment) bool { return e.ID == id })
	*es = append(*es, employment{Employment: Employment{ID: id, HiredOn: hiredOn}})
}

func (es employments) find(id uuid.UUID) *employment {
	for i := range es {
		if es[i].ID == id {
			return &es[i]
		}
	}
	return nil
}

func (es employments) change(id uuid.UUID, change func(*employment)) {
	if e := es.find(id); e != nil {
		change(e)
	}
}

func (es employments) live() []Employment {
	var live []Employment
	for _, e := range es {
		if !e.Retracted {
			live = append(live, e.Employment)
		}
	}
	slices.SortStableFunc(live, func(a, b Employment) int { return a.HiredOn.Compare(b.HiredOn) })
	return live
}

// get returns a copy of the employment, unless it is unknown or retracted.
func (es employments) get(id uuid.UUID) (Employment, error) {
	if e := es.find(id); e != nil && !e.Retracted {
		return e.Employment, nil
	}
	return Employment{}, refuseItem()
}

// checkFits refuses an employment that ends before it begins, or shares a day with another.
func (es employments) checkFits(field string, e Employment) error {
	if !e.LeftOn.IsZero() && e.LeftOn.Before(e.HiredOn) {
		return Problem{Field: field, Code: "employment.ends_before_start", Day: e.HiredOn}.refusal()
	}
	for _, other := range es.live() {
		if _, overlaps := other.Period().Overlap(e.Period()); overlaps && other.ID != e.ID {
			return Problem{Field: field, Code: "employment.overlaps", Offer: Offer{"correct-employment-dates", other.ID}}.refusal()
		}
	}
	return nil
}
