package commands

import "domicile/domain"

// RetractMove says that a residence never was. The one before it runs on.
type RetractMove struct {
	Target
	Residence string `json:"residence"`
}

func (RetractMove) Name() string { return "retract-move" }

func (c RetractMove) parse(in *input) decision {
	return in.about("residence", c.Residence, (*domain.Person).RetractMove)
}

// ReinstateMove puts a retracted residence back.
type ReinstateMove struct {
	Target
	Residence string `json:"residence"`
}

func (ReinstateMove) Name() string { return "reinstate-move" }

func (c ReinstateMove) parse(in *input) decision {
	return in.about("residence", c.Residence, (*domain.Person).ReinstateMove)
}
