package main

import (
	"context"

	"domicile/internal/app"
)

type workerCmd struct {
	Metrics scraping `embed:""`
}

func (w workerCmd) Run(ctx context.Context, db *database, c *console) error {
	return untilStopped(ctx, db.open(ctx, c.log, func(a *app.App) error {
		stopMetrics, err := w.Metrics.start(ctx, a)
		if err != nil {
			return err
		}
		defer stopMetrics()
		c.log.Info("building the reports")
		a.Work(ctx)
		return nil
	}))
}
