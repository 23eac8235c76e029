package project

import (
	"context"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// subscription is something that is kept up with the log under a checkpoint: a report, or the snapshots.
type subscription struct {
	name string
	// advance queues what the events after one position and up to another change.
	advance func(ctx context.Context, q eventstore.Querier, after, through int64, writes *pgx.Batch) error
	// background means that nobody waits for it, so it is not woken by each save.
	background bool
}

func (c *Catalog) subscriptions() []subscription {
	all := []subscription{snapshotter}
	for _, report := range c.reports {
		all = append(all, report.subscription())
	}
	return all
}

// subscription refolds whoever changed, up to the new position and no further, so that the report is exactly the log at its checkpoint.
func (p Projection) subscription() subscription {
	return subscription{name: p.Name, advance: func(ctx context.Context, q eventstore.Querier, after, through int64, writes *pgx.Batch) error {
		ids, err := eventstore.Changed(ctx, q, p.Rows.of, after, through)
		if err != nil || len(ids) == 0 {
			return err
		}
		changed, err := eventstore.Fold(ctx, q, p.Rows.of, ids, through)
		if err != nil {
			return err
		}
		return p.queueReplace(ctx, q, writes, ids, changed)
	}}
}
