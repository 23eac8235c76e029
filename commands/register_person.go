package commands

import (
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
)

// RegisterPerson enters a new person, with or without an address. Without a number they get a generated one.
type RegisterPerson struct {
	Options
	Number       string `json:"number,omitempty"`
	GivenName    string `json:"given_name,omitempty"`
	FamilyName   string `json:"family_name,omitempty"`
	Email        string `json:"email,omitempty"`
	Department   string `json:"department,omitempty"`
	PayrollGroup string `json:"payroll_group,omitempty"`
	Placement
	Particulars
	Custom  domain.CustomValues `json:"custom,omitzero"`
	HiredOn string              `json:"hired_on,omitempty"`
	Address Address             `json:"address,omitzero"`
	Since   string              `json:"since,omitempty"`

	// An import sets these once its user has said that two rows, or a row and a known person, are different people.
	ID           uuid.UUID `json:"-"` // a new one, by which another row can name this person
	DistinctFrom uuid.UUID `json:"-"`
}

func (RegisterPerson) Name() string     { return "register" }
func (c RegisterPerson) target() Target { return Target{Options: c.Options} }

func (c RegisterPerson) parse(in *input) decision {
	name, facts := in.name(c), in.facts(c, domain.Alone, domain.InParticulars, domain.InAssignment)
	own := in.custom(c.Custom)
	in.checkCustom(own, domain.Details{})
	facts = append(facts, own...)
	in.doubt(facts, domain.Details{})
	in.pick(facts, domain.Assignment{}, uuid.Nil)
	r := domain.Registration{Details: facts.over(domain.Details{Name: name})}
	in.registers, in.newNumber = true, in.claim(r.Number)
	r.HiredOn = in.optionalDate("hired_on", c.HiredOn)
	if !c.Address.blank() || clean(c.Since) != "" {
		r.Address, r.Since = in.address(c.Address), in.optionalDate("since", c.Since)
	}
	if in.registration, in.newID = &r, c.ID; c.DistinctFrom != uuid.Nil {
		in.distinctFrom = []uuid.UUID{c.DistinctFrom}
	}
	return func(p *domain.Person) error {
		r.Number = in.newNumber
		err := p.Register(r, in.today)
		for _, other := range in.distinctFrom {
			if err == nil && !slices.Contains(p.DistinctFrom(), other) {
				err = p.MarkDistinct(other)
			}
		}
		return err
	}
}
