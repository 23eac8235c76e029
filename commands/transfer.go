package commands

import (
	"github.com/google/uuid"

	"domicile/domain"
)

// Transfer records a new department, payroll group, entity, site or cost centre from a date. A part that is left out follows the person's other transfers.
type Transfer struct {
	Target
	Department   *string `json:"department,omitempty"`
	PayrollGroup *string `json:"payroll_group,omitempty"`
	Placement
	On string `json:"on"`
	// Shown is what a form was opened with. A part that still has that value counts as left out.
	Shown *domain.Assignment `json:"-"`
}

func (Transfer) Name() string { return "transfer" }

func (c Transfer) parse(in *input) decision {
	facts, on := in.facts(c, domain.InAssignment), in.on(c.On)
	in.whenLoaded(func(p *domain.Person) { in.pick(facts, keep(c.Shown, p.DetailsOn(on).Assignment), uuid.Nil) })
	return func(p *domain.Person) error {
		old := p.DetailsOn(on).Assignment
		shown := keep(c.Shown, old)
		to, err := edited(old, shown, facts.over(domain.Details{Assignment: shown}).Assignment, on)
		if err != nil {
			return err
		}
		return p.Transfer(to, on)
	}
}
