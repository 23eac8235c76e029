package commands

import "domicile/domain"

// Transfer records a new department or payroll group from a date. A part that is left out follows the person's other transfers.
type Transfer struct {
	Target
	Department   *string `json:"department,omitempty"`
	PayrollGroup *string `json:"payroll_group,omitempty"`
	On           string  `json:"on"`
	// Shown is what a form was opened with. A part that still has that value counts as left out.
	Shown *domain.Assignment `json:"-"`
}

func (Transfer) Name() string { return "transfer" }

func (c Transfer) parse(in *input) decision {
	department := in.optional("department", c.Department, maxText)
	group := in.optional("payroll_group", c.PayrollGroup, maxText)
	on := in.on(c.On)
	return func(p *domain.Person) error {
		old := p.DetailsOn(on).Assignment
		shown := keep(c.Shown, old)
		typed := domain.Assignment{Department: keep(department, shown.Department), PayrollGroup: keep(group, shown.PayrollGroup)}
		to, err := edited(old, shown, typed, on)
		if err != nil {
			return err
		}
		return p.Transfer(to, on)
	}
}
