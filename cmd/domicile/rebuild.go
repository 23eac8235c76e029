package main

import (
	"context"
	"strings"

	"domicile/internal/app"
)

type rebuildCmd struct {
	Names []string `arg:"" optional:"" name:"name" help:"The lists and reports to rebuild. The default is all."`
}

func (r rebuildCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.open(ctx, c.log, func(a *app.App) error {
		advance, remove := c.progress("Rebuilding")
		err := a.Worker.Rebuild(ctx, r.Names, advance)
		remove()
		if err != nil {
			return err
		}
		what := "every list and report"
		if len(r.Names) > 0 {
			what = strings.Join(r.Names, ", ")
		}
		c.printf("Rebuilt %s from the log.\n", what)
		return nil
	})
}
