package main

import (
	"context"

	"domicile/internal/app"
	"domicile/internal/platform/schema"
)

type reindexCmd struct{}

func (reindexCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.openExisting(ctx, c.log, func(a *app.App) error {
		advance, remove := c.progress("Reindexing")
		indexes, err := schema.Reindex(ctx, a.Pool, advance)
		remove()
		if err == nil {
			c.printf("Rebuilt %s with today's rules for sorting text.\n", count(indexes, "index", "indexes"))
		}
		return err
	})
}
