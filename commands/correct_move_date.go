package commands

import "domicile/domain"

// CorrectMoveDate says that a residence began on another day, or supplies a day that was unknown.
type CorrectMoveDate struct {
	Target
	Residence string `json:"residence"`
	On        string `json:"on"`
}

func (CorrectMoveDate) Name() string { return "correct-move-date" }

func (c CorrectMoveDate) parse(in *input) decision {
	residence, on := in.item("residence", c.Residence), in.on(c.On)
	return func(p *domain.Person) error { return p.CorrectMoveDate(residence, on) }
}
