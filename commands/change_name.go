package commands

import "domicile/domain"

// ChangeName records a new name from a date. A part that is left out is empty.
// One that is as it was on that day follows the person's other changes of name.
type ChangeName struct {
	Target
	GivenName  string `json:"given_name,omitempty"`
	FamilyName string `json:"family_name,omitempty"`
	On         string `json:"on"`
	// Shown is what a form was opened with. A part that still has that value is not changed.
	Shown *domain.Name `json:"-"`
}

func (ChangeName) Name() string { return "change-name" }

func (c ChangeName) parse(in *input) decision {
	name, on := in.name(c), in.on(c.On)
	return func(p *domain.Person) error {
		old := p.DetailsOn(on).Name
		to, err := edited(old, keep(c.Shown, old), name, on)
		if err != nil {
			return err
		}
		return p.ChangeName(to, on)
	}
}
