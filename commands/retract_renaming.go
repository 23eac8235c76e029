package commands

import "domicile/domain"

// RetractRenaming says that an address was not renamed after all.
type RetractRenaming struct {
	Target
	Renaming string `json:"renaming"`
}

func (RetractRenaming) Name() string { return "retract-renaming" }

func (c RetractRenaming) parse(in *input) decision {
	return in.about("renaming", c.Renaming, (*domain.Person).RetractRenaming)
}

// ReinstateRenaming puts a retracted renaming back.
type ReinstateRenaming struct {
	Target
	Renaming string `json:"renaming"`
}

func (ReinstateRenaming) Name() string { return "reinstate-renaming" }

func (c ReinstateRenaming) parse(in *input) decision {
	return in.about("renaming", c.Renaming, (*domain.Person).ReinstateRenaming)
}
