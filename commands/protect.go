package commands

import "domicile/domain"

// Protect withholds a person's addresses from everybody but themselves and the accounts with the right. Any editor may send it.
type Protect struct{ Target }

func (Protect) Name() string { return "protect" }

func (Protect) parse(*input) decision { return (*domain.Person).Protect }

// Unprotect lifts that. It needs the right.
type Unprotect struct{ Target }

func (Unprotect) Name() string { return "unprotect" }

func (Unprotect) parse(*input) decision { return (*domain.Person).Unprotect }
