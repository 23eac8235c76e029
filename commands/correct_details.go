package commands

import (
	"cmp"

	"domicile/domain"
)

// CorrectDetails mends typing mistakes. What is left out stays as it is.
type CorrectDetails struct {
	Target
	// On picks the name and assignment to mend, by a day on which they hold. The default is today.
	On           string  `json:"on,omitempty"`
	Number       *string `json:"number,omitempty"`
	GivenName    *string `json:"given_name,omitempty"`
	FamilyName   *string `json:"family_name,omitempty"`
	Email        *string `json:"email,omitempty"`
	Department   *string `json:"department,omitempty"`
	PayrollGroup *string `json:"payroll_group,omitempty"`
	Placement
	Particulars
	Custom domain.CustomValues `json:"custom,omitzero"`
}

func (CorrectDetails) Name() string { return "correct-details" }

func (c CorrectDetails) parse(in *input) decision {
	day := cmp.Or(in.optionalDate("on", c.On), in.today)
	facts := in.facts(c, domain.InName, domain.Alone, domain.InParticulars, domain.InAssignment)
	own := in.custom(c.Custom)
	facts = append(facts, own...)
	if c.Number != nil {
		in.claim(in.required("number", *c.Number, maxNumber))
	}
	in.whenLoaded(func(p *domain.Person) {
		old := p.DetailsOn(day)
		in.checkName(facts.over(old).Name)
		in.checkCustom(own, old)
		in.doubt(facts, old)
		in.pick(facts, old.Assignment, p.ID())
	})
	return func(p *domain.Person) error { return p.CorrectDetails(day, facts.over(p.DetailsOn(day))) }
}
