package commands

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
)

// CorrectEmploymentDates mends an employment's first or last day. A date that is left out stays as it is.
type CorrectEmploymentDates struct {
	Target
	// Employment defaults to the latest.
	Employment string  `json:"employment,omitempty"`
	HiredOn    *string `json:"hired_on,omitempty"`
	LeftOn     *string `json:"left_on,omitempty"`
}

func (CorrectEmploymentDates) Name() string { return "correct-employment-dates" }

func (c CorrectEmploymentDates) parse(in *input) decision {
	employment := in.employment(c.Employment)
	var hired, left *civil.Date
	if c.HiredOn != nil {
		hired = new(in.optionalDate("hired_on", *c.HiredOn))
	}
	if c.LeftOn != nil {
		left = new(in.optionalDate("left_on", *c.LeftOn))
	}
	return func(p *domain.Person) error {
		old, _ := p.Employment(employment(p))
		return p.CorrectEmploymentDates(domain.Employment{ID: old.ID, HiredOn: keep(hired, old.HiredOn), LeftOn: keep(left, old.LeftOn)})
	}
}

// employment reads an id that stands for the latest employment when it is empty.
func (in *input) employment(typed string) func(*domain.Person) uuid.UUID {
	var id uuid.UUID
	if typed != "" {
		id = in.item("employment", typed)
	}
	return func(p *domain.Person) uuid.UUID {
		if all := p.Employments(); typed == "" && len(all) > 0 {
			return all[len(all)-1].ID
		}
		return id
	}
}
