// Package projections is the read side: lists, reports, and the worker that builds the reports.
//
// A projection is a function from a person's folded history to rows. It never looks at single
// events, so the timeline rules stay in the domain, and one function serves both live updates and rebuilds.
package projections

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
)

var (
	// lists are written in the command's transaction.
	lists = []projection{employees, residences, accounts, requests, legalHolds, batches, exports}

	// reports are written by the worker.
	reports = []projection{moves, headcount, relocations, dataQuality, knownAddresses}
)

// QueueLists queues the statements that bring the simple lists up to date with what has changed.
// The store runs them in the transaction that appends the events.
func QueueLists(batch *pgx.Batch, changed eventstore.Set) error {
	for _, list := range lists {
		if ids := changed.IDs(list.rows.of); len(ids) > 0 {
			if err := list.queueReplace(batch, ids, changed); err != nil {
				return err
			}
		}
	}
	return nil
}

// Prepare gives each new report, and a new format of snapshots, a checkpoint at the start of the log.
// It asks for the rebuilds that this release needs.
func Prepare(ctx context.Context, pool *pgxpool.Pool) error {
	err := writeGuarded(ctx, pool, `
		INSERT INTO checkpoints (name) SELECT unnest($1::text[]) EXCEPT SELECT name FROM checkpoints
		ON CONFLICT DO NOTHING`, append(names(reports), snapshotter.name))
	if err == nil {
		err = prepareBuilds(ctx, pool)
	}
	if err != nil {
		return fmt.Errorf("prepare the reports: %w", err)
	}
	return nil
}

func names(projections []projection) []string {
	names := make([]string, len(projections))
	for i, p := range projections {
		names[i] = p.name
	}
	return names
}
