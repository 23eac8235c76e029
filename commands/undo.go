package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
)

// Undo sends the command that mends one change in a person's history.
type Undo struct {
	Target
	// Change is the version that the mistake made.
	Change int `json:"change"`
}

func (Undo) Name() string { return "undo" }

func (c Undo) parse(in *input) decision {
	return func(p *domain.Person) error {
		history, err := in.history()
		if err != nil {
			return err
		}
		if len(history.Changes) != p.Version() {
			return ErrConflict
		}
		return in.beyond(func(ctx context.Context, u *unitOfWork) error {
			if c.Change >= 1 && c.Change <= p.Version() && domain.MergePartner(history.Changes[c.Change-1].Event) != uuid.Nil {
				return u.undoMerge(ctx, p, history, history.Changes[c.Change-1])
			}
			if err := u.refuseMerged(ctx, p); err != nil {
				return err
			}
			return p.Undo(history, c.Change)
		})
	}
}
