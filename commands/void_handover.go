package commands

import (
	"context"

	"domicile/internal/payroll"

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
	known, err := payroll.InScope(ctx, u.store.Seen())
	if err != nil {
		return err
	}
	closed, ok := ledger.Find(c.Handover)
	if !ok || !known.Has(ledger.GroupOf(closed)) {
		return ErrNotFound
	}
	if !known.Everything() {
		if err := payroll.CheckWhole(ctx, u.store.Seen(), c.Handover, closed.Tally.Rows, false); err != nil {
			return err
		}
	}
	u.Reason = ""
	return ledger.Void(c.Handover)
}
