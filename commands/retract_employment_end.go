package commands

import "domicile/domain"

// RetractEmploymentEnd says that the person stayed after all.
type RetractEmploymentEnd struct {
	Target
	// Employment defaults to the latest.
	Employment string `json:"employment,omitempty"`
}

func (RetractEmploymentEnd) Name() string { return "retract-employment-end" }

func (c RetractEmploymentEnd) parse(in *input) decision {
	employment := in.employment(c.Employment)
	return func(p *domain.Person) error { return p.RetractEmploymentEnd(employment(p)) }
}
