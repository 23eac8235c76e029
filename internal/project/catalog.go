// Package project is the engine that keeps projections in step with the log. It is handed them in a [Catalog], and knows none.
//
// A list is an inline projection: the store writes it in the transaction that appends the events.
// A report is an asynchronous one: the [Worker] writes it afterwards, under a checkpoint.
// The worker also takes snapshots, rebuilds projections in place, and verifies them against the log.
package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
)

// ErrUnknownName means that there is no such list or report.
var ErrUnknownName = errors.New("there is no list or report")

// Catalog holds all projections. They are added while the program initialises, and only read afterwards.
type Catalog struct {
	// First names those that come first wherever projections are listed. The others follow by name.
	First []string

	lists, reports []Projection
}

// List adds a projection that is written in each command's transaction.
func (c *Catalog) List(p Projection) Projection { return c.add(&c.lists, p) }

// Report adds a projection that the worker writes.
func (c *Catalog) Report(p Projection) Projection {
	p.async = true
	return c.add(&c.reports, p)
}

func (c *Catalog) add(to *[]Projection, p Projection) Projection {
	if slices.Contains(names(c.all()), p.Name) {
		panic("two projections are named " + p.Name)
	}
	rank := func(p Projection) int {
		if i := slices.Index(c.First, p.Name); i >= 0 {
			return i
		}
		return len(c.First)
	}
	p.statement = p.rewriteStatement()
	for i, table := range p.Beside {
		p.Beside[i].statement = table.rewriteStatement()
	}
	*to = append(*to, p)
	slices.SortFunc(*to, func(a, b Projection) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Name, b.Name)) })
	return p
}

// Rewrites says how the lists follow a command's changes.
func (c *Catalog) Rewrites(changed eventstore.Set) (all []eventstore.Rewrite, _ error) {
	for _, list := range c.lists {
		ids := changed.IDs(list.Rows.of)
		if len(ids) == 0 || list.Unaffected != nil && list.Unaffected(changed) {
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

// Prepare gives each new report, and a new format of snapshots, a checkpoint at the start of the log.
// It asks for the rebuilds that this release needs.
func (c *Catalog) Prepare(ctx context.Context, pool *pgxpool.Pool) error {
	err := writeGuarded(ctx, pool, `
		INSERT INTO checkpoints (name) SELECT unnest($1::text[]) EXCEPT SELECT name FROM checkpoints
		ON CONFLICT DO NOTHING`, c.Checkpoints())
	if err == nil {
		err = c.prepareBuilds(ctx, pool)
	}
	if err != nil {
		return fmt.Errorf("prepare the reports: %w", err)
	}
	return nil
}

// Lists returns the lists' names.
func (c *Catalog) Lists() []string { return names(c.lists) }

// Reports returns the reports' names, which are also those of their checkpoints.
func (c *Catalog) Reports() []string { return names(c.reports) }

// Checkpoints names those of the reports, and the snapshotter's.
func (c *Catalog) Checkpoints() []string { return append(c.Reports(), Snapshotter) }

func (c *Catalog) all() []Projection { return slices.Concat(c.lists, c.reports) }

func (c *Catalog) tables() (all []Projection) {
	for _, p := range c.all() {
		all = append(all, p.tables()...)
	}
	return all
}

// choose returns the named projections, or all if none is named. Lists come first.
func (c *Catalog) choose(only []string) ([]Projection, error) {
	all := c.all()
	for _, name := range only {
		if !slices.Contains(names(all), name) {
			return nil, fmt.Errorf("%w %q: choose from %s", ErrUnknownName, name, strings.Join(names(all), ", "))
		}
	}
	return slices.DeleteFunc(all, func(p Projection) bool { return len(only) > 0 && !slices.Contains(only, p.Name) }), nil
}

func names(projections []Projection) []string {
	names := make([]string, len(projections))
	for i, p := range projections {
		names[i] = p.Name
	}
	return names
}
