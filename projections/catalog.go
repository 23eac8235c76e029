// Package projections is the read side: lists, reports, and the worker that builds the reports.
//
// A projection is a function from a person's folded history to rows. It never looks at single
// events, so the timeline rules stay in the domain, and one function serves both live updates and rebuilds.
package projections

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/domain"
	"domicile/internal/eventstore"
)

var (
	// lists are written in the command's transaction.
	lists = []projection{employees, residences, accounts, requests, legalHolds, batches, exports, aliases}

	// reports are written by the worker.
	reports = []projection{moves, headcount, relocations, dataQuality, knownAddresses}
)

// Lists says how the simple lists follow a command's changes. The store runs that in the transaction that appends the events.
func Lists(changed eventstore.Set) (all []eventstore.Rewrite, _ error) {
	for _, list := range lists {
		ids := changed.IDs(list.rows.of)
		if len(ids) == 0 || (list.name == employees.name || list.name == aliases.name) && onlyAddresses(changed) {
			continue
		}
		rewrite, err := list.rewrite(ids, changed)
		if err != nil {
			return nil, err
		}
		all = append(all, rewrite)
	}
	return all, nil
}

// onlyAddresses says that the employees and their aliases stay as they are, since their rows hold nothing of an address.
func onlyAddresses(changed eventstore.Set) bool {
	return !slices.ContainsFunc(changed.People, func(p *domain.Person) bool { return !p.OnlyAddressesChanged() })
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
