package project

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// Snapshotter names the snapshots' checkpoint. It includes their format, so a new format starts again from the first event.
var Snapshotter = fmt.Sprint("snapshots-", eventstore.SnapshotFormat)

var snapshotter = subscription{name: Snapshotter, advance: func(ctx context.Context, q eventstore.Querier, s *stretch, writes *pgx.Batch) error {
	return eventstore.QueueSnapshots(ctx, q, s.after, s.through, writes)
}}

// DiscardSnapshots drops them all, which changes only speed. A running worker makes them anew.
func (w *Worker) DiscardSnapshots(ctx context.Context) (discarded int, err error) {
	err = underCheckpoint(ctx, w.pool, Snapshotter, queueing, func(q eventstore.Querier, _ int64, writes *pgx.Batch) error {
		writes.Queue(`UPDATE checkpoints SET position = 0, failure = NULL WHERE name = $1`, Snapshotter)
		return q.QueryRow(ctx, `WITH gone AS (DELETE FROM snapshots RETURNING 1) SELECT count(*) FROM gone`).Scan(&discarded)
	})
	if err != nil {
		return 0, fmt.Errorf("discard the snapshots: %w", err)
	}
	return discarded, nil
}
