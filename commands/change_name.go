package commands

import "domicile/domain"

// ChangeName records a new name from a date.
type ChangeName struct {
	Target
	GivenName  string `json:"given_name,omitempty"`
	FamilyName string `json:"family_name,omitempty"`
	On         string `json:"on"`
}

func (ChangeName) Name() string { return "change-name" }

func (c ChangeName) parse(in *input) decision {
	name, on := in.name(c.GivenName, c.FamilyName), in.on(c.On)
	return func(p *domain.Person) error { return p.ChangeName(name, on) }
}
