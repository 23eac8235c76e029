package commands

import "domicile/domain"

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
	wording, to := in.item("residence", c.Residence), in.address(c.Address)
	if c.Wording != "" {
		wording = in.item("wording", c.Wording)
	}
	return func(p *domain.Person) error {
		if r, ok := p.Timeline().Find(wording); ok && c.Wording == "" {
			return p.CorrectAddress(r.WordingOn(in.today).ID, to)
		}
		return p.CorrectAddress(wording, to)
	}
}
