package commands

import "domicile/domain"

// RegisterPerson enters a new person, with or without an address. Without a number they get a generated one.
type RegisterPerson struct {
	Options
	Number       string  `json:"number,omitempty"`
	GivenName    string  `json:"given_name,omitempty"`
	FamilyName   string  `json:"family_name,omitempty"`
	Email        string  `json:"email,omitempty"`
	Department   string  `json:"department,omitempty"`
	PayrollGroup string  `json:"payroll_group,omitempty"`
	HiredOn      string  `json:"hired_on,omitempty"`
	Address      Address `json:"address,omitzero"`
	Since        string  `json:"since,omitempty"`
}

func (RegisterPerson) Name() string     { return "register" }
func (c RegisterPerson) target() Target { return Target{Options: c.Options} }

func (c RegisterPerson) parse(in *input) decision {
	var r domain.Registration
	in.registers = true
	r.Name = in.name(c.GivenName, c.FamilyName)
	in.newNumber = in.claim(in.text("number", c.Number, maxNumber))
	r.Email = in.email(c.Email)
	r.Assignment.Department = in.text("department", c.Department, maxText)
	r.Assignment.PayrollGroup = in.text("payroll_group", c.PayrollGroup, maxText)
	r.HiredOn = in.optionalDate("hired_on", c.HiredOn)
	if !c.Address.blank() || clean(c.Since) != "" {
		r.Address, r.Since = in.address(c.Address), in.optionalDate("since", c.Since)
	}
	return func(p *domain.Person) error {
		r.Number = in.newNumber
		return p.Register(r, in.today)
	}
}
