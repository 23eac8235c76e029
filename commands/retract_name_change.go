package commands

import "domicile/domain"

// RetractNameChange says that a name did not change after all.
type RetractNameChange struct {
	Target
	NameChange string `json:"name_change"`
}

func (RetractNameChange) Name() string { return "retract-name-change" }

func (c RetractNameChange) parse(in *input) decision {
	return in.about("name_change", c.NameChange, (*domain.Person).RetractNameChange)
}

// ReinstateNameChange puts a retracted name change back.
type ReinstateNameChange struct {
	Target
	NameChange string `json:"name_change"`
}

func (ReinstateNameChange) Name() string { return "reinstate-name-change" }

func (c ReinstateNameChange) parse(in *input) decision {
	return in.about("name_change", c.NameChange, (*domain.Person).ReinstateNameChange)
}
