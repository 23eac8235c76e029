package commands

import (
	"slices"

	"domicile/domain"
)

// Protect withholds a person's addresses from everybody but themselves and the accounts with the right. Any editor may send it.
type Protect struct{ Target }

func (Protect) Name() string { return "protect" }

func (Protect) parse(in *input) decision {
	return func(p *domain.Person) error {
		if p.Version() > len(p.Unsaved()) { // a new person has no history
			history, err := in.history()
			if err != nil {
				return err
			}
			// An undone merge has left this person's addresses in the other one's history.
			if slices.ContainsFunc(history.Changes, func(c domain.Change) bool { return c.Event.Type() == domain.MergedBack{}.Type() }) {
				in.noticeAll([]domain.Problem{{Code: "protect.copies", Warning: true}})
			}
		}
		return p.Protect()
	}
}

// Unprotect lifts that. It needs the right.
type Unprotect struct{ Target }

func (Unprotect) Name() string { return "unprotect" }

func (Unprotect) parse(*input) decision { return (*domain.Person).Unprotect }
