package commands

import (
	"github.com/google/uuid"

	"domicile/domain"
)

// UndoBatch returns the command that mends what a batch did to one person. It is one step of a larger undo,
// which has read the history already, and it applies to just that version of the person.
func UndoBatch(h domain.History, batch uuid.UUID) Command {
	return undoBatch{Target{Person: h.ID, Version: len(h.Changes)}, batch, h, (*domain.Person).UndoBatch}
}

type undoBatch struct {
	Target
	Undoes  uuid.UUID `json:"undoes"`
	history domain.History
	undo    func(*domain.Person, domain.History, uuid.UUID) error
}

func (undoBatch) Name() string { return "undo-batch" }

func (c undoBatch) parse(in *input) decision {
	return func(p *domain.Person) (err error) {
		if in.withheld { // the sender has read a history without its addresses
			if c.history, err = in.history(); err != nil {
				return err
			}
		}
		if p.Version() != c.Version || len(c.history.Changes) != c.Version {
			return ErrConflict
		}
		return c.undo(p, c.history, c.Undoes)
	}
}
