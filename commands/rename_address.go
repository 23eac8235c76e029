package commands

import "domicile/domain"

// RenameAddress records that the authorities changed a street name or postcode.
type RenameAddress struct {
	Target
	Residence string  `json:"residence"`
	Address   Address `json:"address"`
	On        string  `json:"on"`
	// Shown is what a form was opened with. A part that still has that value is not changed.
	Shown *domain.Address `json:"-"`
}

func (RenameAddress) Name() string { return "rename-address" }

func (c RenameAddress) parse(in *input) decision {
	residence, typed, on := in.item("residence", c.Residence), in.address(c.Address), in.on(c.On)
	return func(p *domain.Person) error {
		r, ok := p.Timeline().Find(residence)
		if !ok || !r.Period.Contains(on) {
			return p.RenameAddress(residence, typed, on) // which says why not
		}
		old := r.WordingOn(on).Address
		shown := keep(c.Shown, old)
		to, err := edited(old, shown, c.Address.over(shown, typed), on)
		if err != nil {
			return err
		}
		return p.RenameAddress(residence, to, on)
	}
}
