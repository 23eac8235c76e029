package main

import (
	"context"

	"domicile/internal/app"
)

type snapshotsCmd struct {
	Discard snapshotsDiscardCmd `cmd:"" help:"Throw all snapshots away. The worker makes them again; only speed changes."`
}

type snapshotsDiscardCmd struct{}

func (snapshotsDiscardCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.open(ctx, c.log, func(a *app.App) error {
		discarded, err := a.Worker.DiscardSnapshots(ctx)
		if err != nil {
			return err
		}
		c.printf("Discarded %s. The worker makes them again.\n", count(discarded, "snapshot", "snapshots"))
		return nil
	})
}
