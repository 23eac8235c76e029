package commands

import "domicile/domain"

// ChangeNumber gives a person a new personnel number. The former one stays theirs.
type ChangeNumber struct {
	Target
	Number string `json:"number"`
}

func (ChangeNumber) Name() string { return "change-number" }

func (c ChangeNumber) parse(in *input) decision {
	number := in.claim(in.required("number", c.Number, maxNumber))
	return func(p *domain.Person) error { return p.ChangeNumber(number) }
}
