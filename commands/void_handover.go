package commands

import (
	"context"

	"github.com/google/uuid"
)

// VoidHandover takes the latest hand-over back, so that the next one lists its changes again.
// Its reason is not kept, since that may name somebody.
type VoidHandover struct {
	Handover uuid.UUID `json:"-"`
	Options
}

func (VoidHandover) Name() string { return "void" }

func (c VoidHandover) subject() uuid.UUID { return c.Handover }

func (c VoidHandover) decide(ctx context.Context, u *unitOfWork) error {
	ledger, err := u.ledger(ctx)
	if err != nil {
		return err
	}
	if _, ok := ledger.Find(c.Handover); !ok {
		return ErrNotFound
	}
	u.Reason = ""
	return ledger.Void(c.Handover)
}
