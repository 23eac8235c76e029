package commands

import "domicile/domain"

// Transfer records a new department or payroll group from a date. A part that is left out stays as it is on that day.
type Transfer struct {
	Target
	Department   *string `json:"department,omitempty"`
	PayrollGroup *string `json:"payroll_group,omitempty"`
	On           string  `json:"on"`
}

func (Transfer) Name() string { return "transfer" }

func (c Transfer) parse(in *input) decision {
	department := in.optional("department", c.Department, maxText)
	group := in.optional("payroll_group", c.PayrollGroup, maxText)
	on := in.on(c.On)
	return func(p *domain.Person) error {
		old := p.DetailsOn(on).Assignment
		return p.Transfer(domain.Assignment{
			Department:   keep(department, old.Department),
			PayrollGroup: keep(group, old.PayrollGroup),
		}, on)
	}
}
