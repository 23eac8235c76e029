package main

import (
	"context"
	"errors"

	"domicile/internal/app"
	"domicile/internal/eventstore"
)

type sealCmd struct {
	Lower  sealLowerCmd  `cmd:"" help:"Take the seal back to the last change. Freshness lines shown meanwhile may turn out false."`
	Accept sealAcceptCmd `cmd:"" help:"Let saves be dated ahead of the clock. Every freshness line stays true."`
}

type (
	sealLowerCmd  struct{}
	sealAcceptCmd struct{}
)

func (sealLowerCmd) Run(ctx context.Context, db *database, c *console) error {
	return mendSeal(ctx, db, c, (*eventstore.Store).LowerSeal, "The seal is back at the last change.")
}

func (sealAcceptCmd) Run(ctx context.Context, db *database, c *console) error {
	return mendSeal(ctx, db, c, (*eventstore.Store).AcceptSeal, "The seal is accepted.")
}

func mendSeal(ctx context.Context, db *database, c *console, mend func(*eventstore.Store, context.Context) error, done string) error {
	return db.open(ctx, c.log, func(a *app.App) error {
		if err := mend(a.Store, ctx); err != nil {
			return err
		}
		switch err := a.Store.CheckClock(ctx); {
		case errors.Is(err, eventstore.ErrClockBehind):
			return errors.New("saves are still refused, because the last change is itself dated over an hour " +
				`ahead of the database's clock: set the clock right, or run "domicile seal accept"`)
		case err != nil:
			return err
		}
		c.printf("%s Saves work.\n", done)
		return nil
	})
}
