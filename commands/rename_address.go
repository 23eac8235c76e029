package commands

import "domicile/domain"

// RenameAddress records that the authorities changed a street name or postcode.
type RenameAddress struct {
	Target
	Residence string  `json:"residence"`
	Address   Address `json:"address"`
	On        string  `json:"on"`
}

func (RenameAddress) Name() string { return "rename-address" }

func (c RenameAddress) parse(in *input) decision {
	residence, to, on := in.item("residence", c.Residence), in.address(c.Address), in.on(c.On)
	return func(p *domain.Person) error { return p.RenameAddress(residence, to, on) }
}
