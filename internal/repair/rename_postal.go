package repair

import (
	"domicile/commands"
	"domicile/domain"
)

// postalStep follows the post to the new name. A postal address that has begun by the day ends, and one under the
// new name takes over, so that the past keeps the old one. One that begins later never had the old name, and is corrected.
func (r renaming) postalStep(h domain.History, p *domain.Person) (step commands.Step) {
	for _, a := range p.PostalAddresses() {
		to := r.apply(a.Address)
		switch {
		case to == a.Address, a.Period().Last.Before(r.on):
		case a.From.Before(r.on):
			renamed := commands.SetPostalAddress{Target: targetOf(h), Address: commands.Address(to), On: r.on.String()}
			if entered, _ := p.EnteredPostalAddress(a.ID); !entered.Until.IsZero() {
				renamed.Until = a.Until.String()
			}
			step = append(step, renamed)
		default:
			step = append(step, commands.CorrectPostalAddress{Target: targetOf(h), PostalAddress: a.ID.String(), Address: new(commands.Address(to))})
		}
	}
	return step
}
