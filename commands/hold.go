package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/retention"
)

// HoldTarget names the person of a legal hold. It carries no version, because a hold is no change to them.
type HoldTarget struct {
	Person uuid.UUID `json:"-"`
	Options
}

func (t HoldTarget) subject() uuid.UUID { return t.Person }

// change loads the hold and, if there is a reason, lets it decide.
func (t HoldTarget) change(ctx context.Context, u *unitOfWork, decide func(*retention.Hold) error) error {
	person, err := u.store.Person(ctx, t.Person)
	if err == nil {
		err = u.refuseMerged(ctx, person)
	}
	if err != nil {
		return err
	}
	u.required("reason", u.Reason, maxReason)
	hold, err := u.store.Hold(ctx, t.Person)
	if err != nil || u.invalid() {
		return err
	}
	u.changed.Holds = append(u.changed.Holds, hold)
	return decide(hold)
}

// PlaceHold keeps a person from being erased, and their addresses from being blanked. It needs a reason.
type PlaceHold struct{ HoldTarget }

func (PlaceHold) Name() string { return "place-hold" }

func (c PlaceHold) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, func(h *retention.Hold) error { return h.Place(c.Person) })
}

// LiftHold ends a legal hold. It needs a reason.
type LiftHold struct{ HoldTarget }

func (LiftHold) Name() string { return "lift-hold" }

func (c LiftHold) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, (*retention.Hold).Lift)
}
