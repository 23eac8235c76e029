package commands

import "domicile/domain"

// RetractTransfer says that a transfer did not happen.
type RetractTransfer struct {
	Target
	Transfer string `json:"transfer"`
}

func (RetractTransfer) Name() string { return "retract-transfer" }

func (c RetractTransfer) parse(in *input) decision {
	return in.about("transfer", c.Transfer, (*domain.Person).RetractTransfer)
}

// ReinstateTransfer puts a retracted transfer back.
type ReinstateTransfer struct {
	Target
	Transfer string `json:"transfer"`
}

func (ReinstateTransfer) Name() string { return "reinstate-transfer" }

func (c ReinstateTransfer) parse(in *input) decision {
	return in.about("transfer", c.Transfer, (*domain.Person).ReinstateTransfer)
}
