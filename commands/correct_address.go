package commands

import (
	"github.com/google/uuid"

	"domicile/domain"
)

// CorrectAddress mends a residence, current or not, that was written down wrongly.
type CorrectAddress struct {
	Target
	Residence string `json:"residence"`
	// Wording picks one wording of a renamed residence: the residence's id for the first, or a
	// renaming's id. Without it, the wording that holds today is mended, or the nearest.
	Wording string  `json:"wording,omitempty"`
	Address Address `json:"address"`
}

func (CorrectAddress) Name() string { return "correct-address" }

func (c CorrectAddress) parse(in *input) decision {
	var residence, wording uuid.UUID
	if c.Residence != "" || c.Wording == "" {
		residence = in.item("residence", c.Residence)
	}
	if wording = residence; c.Wording != "" {
		wording = in.item("wording", c.Wording)
	}
	to := in.address(c.Address)
	return func(p *domain.Person) error {
		if c.Residence != "" && p.ResidenceOf(wording) != residence {
			return domain.Refusal{{Code: "item.unknown"}}
		}
		r, _ := p.Timeline().Find(p.ResidenceOf(wording))
		for _, w := range r.Wordings {
			if c.Wording != "" && w.ID == wording || c.Wording == "" && w.ID == r.WordingOn(in.today).ID {
				return p.CorrectAddress(w.ID, c.Address.over(w.Address, to))
			}
		}
		return p.CorrectAddress(wording, to)
	}
}
