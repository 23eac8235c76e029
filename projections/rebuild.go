package projections

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// rebuildChunk is how many people are written under one lock, which saves or the worker wait for.
const rebuildChunk = 200

// Rebuild restores the named lists and reports, or all, from the log. It works in place and writes only
// the rows that differ, so people can go on reading and saving, and stopping it halfway does no harm.
func (w *Worker) Rebuild(ctx context.Context, only []string, progress func(done, total int)) error {
	chosen, err := choose(only)
	if err != nil {
		return err
	}
	if err := w.mendCheckpoints(ctx, chosen); err != nil {
		return err
	}
	total, err := eventstore.CountPeople(ctx, w.pool)
	if err != nil {
		return err
	}
	for after, done := uuid.Nil, 0; ; {
		ids, err := eventstore.PeopleAfter(ctx, w.pool, after, rebuildChunk)
		if err != nil {
			return err
		}
		if len(ids) == 0 {
			break
		}
		if err := w.mend(ctx, chosen, ids); err != nil {
			return err
		}
		after, done = ids[len(ids)-1], done+len(ids)
		progress(done, max(done, total))
	}
	for _, p := range chosen {
		if err := w.finish(ctx, p); err != nil {
			return fmt.Errorf("rebuild %s: %w", p.name, err)
		}
	}
	return nil
}

func choose(only []string) ([]projection, error) {
	all := slices.Concat(lists, reports)
	for _, name := range only {
		if !slices.Contains(names(all), name) {
			return nil, fmt.Errorf("there is no list or report %q: choose from %s", name, strings.Join(names(all), ", "))
		}
	}
	return slices.DeleteFunc(all, func(p projection) bool { return len(only) > 0 && !slices.Contains(only, p.name) }), nil
}

// mendCheckpoints leaves each report at a position that the log has. One that still fails says so again.
func (w *Worker) mendCheckpoints(ctx context.Context, chosen []projection) error {
	if err := Prepare(ctx, w.pool); err != nil {
		return err
	}
	_, err := w.pool.Exec(ctx, `
		UPDATE checkpoints SET position = head, failure = NULL
		FROM (SELECT coalesce(max(position), 0) AS head FROM events) AS log
		WHERE name = ANY($1) AND position >= head AND (position > head OR failure IS NOT NULL)`, names(chosen))
	if err != nil {
		return fmt.Errorf("mend the checkpoints: %w", err)
	}
	return nil
}

// mend folds some people outside any lock. Under each projection's lock it refolds
// only those for whom the projection's position makes a difference.
func (w *Worker) mend(ctx context.Context, chosen []projection, ids []uuid.UUID) error {
	foldedAt, err := eventstore.Head(ctx, w.pool)
	if err != nil {
		return err
	}
	folded, err := eventstore.People(ctx, w.pool, ids, foldedAt)
	if err != nil {
		return err
	}
	for _, p := range chosen {
		err := w.guard(ctx, p, func(q eventstore.Querier, position int64, writes *pgx.Batch) error {
			changed, err := eventstore.ChangedAmong(ctx, q, ids, min(position, foldedAt), max(position, foldedAt))
			if err != nil {
				return err
			}
			people, err := eventstore.People(ctx, q, changed, position)
			if err != nil {
				return err
			}
			people = append(people, slices.DeleteFunc(slices.Clone(folded), func(p *domain.Person) bool { return slices.Contains(changed, p.ID()) })...)
			if p.name == employees.name {
				eventstore.RestoreClaims(writes, people)
			}
			return p.queueReplace(writes, ids, people)
		})
		if err != nil {
			return fmt.Errorf("rebuild %s: %w", p.name, err)
		}
	}
	return nil
}

// finish removes the rows of people who are not in the log. A report is then recounted and caught up.
func (w *Worker) finish(ctx context.Context, p projection) error {
	rows, _ := w.pool.Query(ctx, `SELECT DISTINCT person_id FROM `+p.table+` WHERE NOT EXISTS (SELECT FROM events WHERE stream_id = person_id)`)
	strays, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return err
	}
	err = w.guard(ctx, p, func(_ eventstore.Querier, _ int64, writes *pgx.Batch) error {
		err := p.queueReplace(writes, strays, nil)
		if p.name == employees.name {
			eventstore.DropStrayClaims(writes)
		}
		if p.isReport() {
			p.queueRecount(writes)
		}
		return err
	})
	if err != nil || !p.isReport() {
		return err
	}
	return w.catchUp(ctx, p, true)
}

// guard takes the lock that a projection's writers hold.
func (w *Worker) guard(ctx context.Context, p projection, fn guarded) error {
	if p.isReport() {
		return underCheckpoint(ctx, w.pool, p.name, true, fn)
	}
	return w.store.Exclusively(ctx, fn)
}
