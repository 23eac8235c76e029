package commands

import "domicile/domain"

// RetractRegistration takes a person who was entered by mistake off every list, and frees their numbers.
type RetractRegistration struct{ Target }

func (RetractRegistration) Name() string          { return "retract-registration" }
func (RetractRegistration) parse(*input) decision { return (*domain.Person).RetractRegistration }

// ReinstateRegistration brings a retracted person back, unless someone else now has one of their numbers.
type ReinstateRegistration struct{ Target }

func (ReinstateRegistration) Name() string          { return "reinstate-registration" }
func (ReinstateRegistration) parse(*input) decision { return (*domain.Person).ReinstateRegistration }
