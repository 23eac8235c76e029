package project

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// subscription is something that is kept up with the log under a checkpoint: a report, or the snapshots.
type subscription struct {
	name string
	// advance queues what a stretch changes.
	advance func(ctx context.Context, q eventstore.Querier, s *stretch, writes *pgx.Batch) error
}

// stretch is the events after one position and up to another. All the reports that pass it share one fold.
type stretch struct {
	after, through int64

	mu     sync.Mutex
	folded map[eventstore.Kind]eventstore.Set
}

// changed folds the streams that have events in the stretch, up to its end and no further. Callers only read them.
func (s *stretch) changed(ctx context.Context, q eventstore.Querier, kind eventstore.Kind) (eventstore.Set, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	set, known := s.folded[kind]
	if !known {
		ids, err := eventstore.Changed(ctx, q, kind, s.after, s.through)
		if err == nil {
			set, err = eventstore.Fold(ctx, q, kind, ids, s.through)
		}
		if err != nil {
			return set, err
		}
		s.folded[kind] = set
	}
	return set, nil
}

// stretchOf is some events after a position, or as many as there are up to head.
func stretchOf(position, head, events int64) *stretch {
	return &stretch{after: position, through: min(head, position+events), folded: map[eventstore.Kind]eventstore.Set{}}
}

func (c *Catalog) subscriptions() (all []subscription) {
	for _, report := range c.reports {
		all = append(all, report.subscription())
	}
	return all
}

// subscription rewrites the rows of whoever changed, so that the report is exactly the log at its checkpoint.
func (p Projection) subscription() subscription {
	return subscription{name: p.Name, advance: func(ctx context.Context, q eventstore.Querier, s *stretch, writes *pgx.Batch) error {
		changed, err := s.changed(ctx, q, p.Rows.of)
		if err != nil {
			return err
		}
		for _, table := range p.tables() {
			due := changed
			if table.Spared != nil {
				due = changed.Without(table.Spared(changed, s.after))
			}
			if ids := due.IDs(p.Rows.of); len(ids) > 0 {
				if err := replacing(ids, due, table)(ctx, q, writes); err != nil {
					return err
				}
			}
		}
		return nil
	}}
}
