// Package projections is the read side: the lists and reports, each with its rows and its queries.
//
// A projection is a function from a person's folded history to rows. It never looks at single
// events, so the timeline rules stay in the domain, and one function serves both live updates and rebuilds.
// The engine that runs them is internal/project.
package projections

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
	"domicile/internal/project"
)

// catalog holds every projection: each one's own file declares it with List or Report.
// A new one needs no line here. These only keep their places in the status.
var catalog = &project.Catalog{First: []string{
	"employees", "residences", "accounts", "requests", "holds", "batches", "exports", "aliases",
	"moves", "headcount", "relocations", "data-quality", "known-addresses",
}}

// Lists says how the simple lists follow a command's changes. The store runs that in the transaction that appends the events.
func Lists(changed eventstore.Set) ([]eventstore.Rewrite, error) { return catalog.Rewrites(changed) }

// Prepare readies the database for the reports and rebuilds of this release. Call it before the first read.
func Prepare(ctx context.Context, pool *pgxpool.Pool) error { return catalog.Prepare(ctx, pool) }

// Worker builds the reports. Any number may run, in any number of processes.
type Worker struct {
	*engine
	store    *eventstore.Store
	advanced eventstore.Signal
}

type engine = project.Worker

// NewWorker returns a worker that learns early of what store appends. Other stores are polled.
func NewWorker(pool *pgxpool.Pool, store *eventstore.Store, log *slog.Logger) *Worker {
	w := &Worker{store: store}
	w.engine = project.NewWorker(catalog, pool, store, log, &w.advanced)
	return w
}

type (
	// Health is what an administrator wants to know. It holds nothing about any person.
	Health = project.Health
	// Standing says how far a list, a report or the snapshotter has got.
	Standing = project.Standing
	// Build says where a list's or report's rebuild stands.
	Build = project.Build
	// Discrepancy is something that is not what the log says. It quotes no values.
	Discrepancy = project.Discrepancy
)

// ErrUnknownName means that there is no such list or report.
var ErrUnknownName = project.ErrUnknownName
