package main

import (
	"context"

	"domicile/internal/app"
)

type workerCmd struct{}

func (workerCmd) Run(ctx context.Context, db *database, c *console) error {
	return untilStopped(ctx, db.open(ctx, c.log, func(a *app.App) error {
		c.log.Info("building the reports")
		a.Worker.Run(ctx)
		return nil
	}))
}
