package commands

import "domicile/domain"

// RetractEmployment says that an employment never was.
type RetractEmployment struct {
	Target
	Employment string `json:"employment"`
}

func (RetractEmployment) Name() string { return "retract-employment" }

func (c RetractEmployment) parse(in *input) decision {
	return in.about("employment", c.Employment, (*domain.Person).RetractEmployment)
}

// ReinstateEmployment puts a retracted employment back.
type ReinstateEmployment struct {
	Target
	Employment string `json:"employment"`
}

func (ReinstateEmployment) Name() string { return "reinstate-employment" }

func (c ReinstateEmployment) parse(in *input) decision {
	return in.about("employment", c.Employment, (*domain.Person).ReinstateEmployment)
}
