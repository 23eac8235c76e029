// Package projections is the read side: the lists and reports, each with its rows and its queries.
//
// A projection is a function from a person's folded history to rows. It never looks at single
// events, so the timeline rules stay in the domain, and one function serves both live updates and rebuilds.
// The engine that runs them is internal/project.
package projections

import (
	"context"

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
