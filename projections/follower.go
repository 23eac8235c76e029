package projections

import (
	"context"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// follower is something that is kept up with the log under a checkpoint: a report, or the snapshots.
type follower struct {
	name string
	// advance queues what the events after one position and up to another change.
	advance func(ctx context.Context, q eventstore.Querier, after, through int64, writes *pgx.Batch) error
	// leisurely means that nobody waits for it, so it is not woken by each save.
	leisurely bool
}

func followers() []follower {
	all := []follower{snapshotter}
	for _, report := range reports {
		all = append(all, report.follower())
	}
	return all
}

// follower refolds whoever changed, up to the new position and no further, so that the report is exactly the log at its checkpoint.
func (p projection) follower() follower {
	return follower{name: p.name, advance: func(ctx context.Context, q eventstore.Querier, after, through int64, writes *pgx.Batch) error {
		ids, err := eventstore.Changed(ctx, q, p.rows.of, after, through)
		if err != nil || len(ids) == 0 {
			return err
		}
		changed, err := eventstore.Fold(ctx, q, p.rows.of, ids, through)
		if err != nil {
			return err
		}
		return p.queueReplace(writes, ids, changed)
	}}
}
