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
}

func (CorrectDetails) Name() string { return "correct-details" }

func (c CorrectDetails) parse(in *input) decision {
	day := cmp.Or(in.optionalDate("on", c.On), in.today)
	given, family := in.optional("given_name", c.GivenName, maxText), in.optional("family_name", c.FamilyName, maxText)
	var number string
	if c.Number != nil {
		number = in.claim(in.required("number", *c.Number, maxNumber))
	}
	email := in.optional("email", c.Email, maxEmail)
	department := in.optional("department", c.Department, maxText)
	group := in.optional("payroll_group", c.PayrollGroup, maxText)

	corrected := func(p *domain.Person) domain.Details {
		old := p.DetailsOn(day)
		return domain.Details{
			Number: cmp.Or(number, old.Number),
			Name:   domain.Name{Given: keep(given, old.Name.Given), Family: keep(family, old.Name.Family)},
			Email:  keep(email, old.Email),
			Assignment: domain.Assignment{
				Department:   keep(department, old.Assignment.Department),
				PayrollGroup: keep(group, old.Assignment.PayrollGroup),
			},
		}
	}
	in.whenLoaded(func(p *domain.Person) {
		to := corrected(p)
		in.checkName(to.Name)
		if to.Email != p.DetailsOn(day).Email {
			in.warn(domain.EmailDoubts(to.Email))
		}
	})
	return func(p *domain.Person) error { return p.CorrectDetails(day, corrected(p)) }
}
