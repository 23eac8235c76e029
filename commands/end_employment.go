package commands

import "domicile/domain"

// EndEmployment names the last day of the latest employment.
type EndEmployment struct {
	Target
	On string `json:"on"`
}

func (EndEmployment) Name() string { return "end-employment" }

func (c EndEmployment) parse(in *input) decision {
	on := in.on(c.On)
	return func(p *domain.Person) error { return p.EndEmployment(on) }
}
