package projections

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"domicile/internal/eventstore"
	"domicile/internal/platform/schema"
)

// rebuildChunk is how many people are written under one lock. A save waits for four chunks at most.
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
	var began time.Time
	if err := w.pool.QueryRow(ctx, `SELECT clock_timestamp()`).Scan(&began); err != nil {
		return fmt.Errorf("begin the rebuild: %w", err)
	}
	for _, p := range chosen {
		if err := w.dropStrays(ctx, p); err != nil {
			return fmt.Errorf("rebuild %s: %w", p.name, err)
		}
	}
	if err := w.mendAll(ctx, chosen, progress); err != nil {
		return err
	}
	for _, p := range chosen {
		if err = w.finish(ctx, p); err == nil {
			err = w.noteBuilt(ctx, p, began)
		}
		if err != nil {
			return fmt.Errorf("rebuild %s: %w", p.name, err)
		}
	}
	return nil
}

func choose(only []string) ([]projection, error) {
	all := slices.Concat(lists, reports)
	for _, name := range only {
		if !slices.Contains(names(all), name) {
			return nil, fmt.Errorf("%w %q: choose from %s", ErrUnknownName, name, strings.Join(names(all), ", "))
		}
	}
	return slices.DeleteFunc(all, func(p projection) bool { return len(only) > 0 && !slices.Contains(only, p.name) }), nil
}

// mendCheckpoints leaves each report at a position that the log has. One that still fails says so again.
func (w *Worker) mendCheckpoints(ctx context.Context, chosen []projection) error {
	if err := Prepare(ctx, w.pool); err != nil {
		return err
	}
	err := writeGuarded(ctx, w.pool, `
		UPDATE checkpoints SET position = head, failure = NULL
		FROM (SELECT coalesce(max(position), 0) AS head FROM events) AS log
		WHERE name = ANY($1) AND position >= head AND (position > head OR failure IS NOT NULL)`, names(chosen))
	if err != nil {
		return fmt.Errorf("mend the checkpoints: %w", err)
	}
	return nil
}

// mendAll goes through every stream that the chosen projections are about.
func (w *Worker) mendAll(ctx context.Context, chosen []projection, progress func(done, total int)) error {
	byKind := map[eventstore.Kind][]projection{}
	for _, p := range chosen {
		byKind[p.rows.of] = append(byKind[p.rows.of], p)
	}
	kinds := slices.Sorted(maps.Keys(byKind))
	var total int
	err := schema.Long(ctx, w.pool, func(tx pgx.Tx) (err error) {
		total, err = eventstore.CountStreams(ctx, tx, kinds...)
		return err
	})
	if err != nil {
		return err
	}
	var (
		counting sync.Mutex
		done     int
	)
	// While one chunk is written, the next is folded. Half of the pool stays free for others.
	chunks, mending := errgroup.WithContext(ctx)
	chunks.SetLimit(int(min(max(w.pool.Config().MaxConns/2, 1), 4)))
	for _, kind := range kinds {
		for ids, err := range eventstore.Streams(mending, w.pool, kind, rebuildChunk) {
			if err != nil {
				return cmp.Or(chunks.Wait(), err)
			}
			chunks.Go(func() error {
				if err := w.mend(mending, kind, byKind[kind], ids); err != nil {
					return err
				}
				counting.Lock()
				defer counting.Unlock()
				done += len(ids)
				progress(done, max(done, total))
				return nil
			})
		}
	}
	return chunks.Wait()
}

// mend folds and projects some streams outside any lock. Under each projection's lock
// it does so again only if the projection's position makes a difference to one of them.
func (w *Worker) mend(ctx context.Context, kind eventstore.Kind, chosen []projection, ids []uuid.UUID) error {
	foldedAt, err := eventstore.Head(ctx, w.pool)
	if err != nil {
		return err
	}
	folded, err := eventstore.Fold(ctx, w.pool, kind, ids, foldedAt)
	if err != nil {
		return err
	}
	for i, p := range chosen {
		rewrite, err := p.rewrite(ids, folded)
		if err != nil {
			return err
		}
		behind := false
		err = w.guard(ctx, p, func(q eventstore.Querier, position int64, writes *pgx.Batch) error {
			set, differs, err := refold(ctx, q, kind, ids, folded, foldedAt, position)
			if err == nil && differs {
				rewrite, err = p.rewrite(ids, set)
			}
			if err != nil {
				return err
			}
			if i == 0 && !p.isReport() { // lists come first, and share the claims
				eventstore.RestoreClaims(writes, ids, set)
			}
			p.queue(writes, rewrite)
			behind = position < foldedAt
			return nil
		})
		if err != nil {
			return fmt.Errorf("rebuild %s: %w", p.name, err)
		}
		if behind && p.isReport() {
			w.stepIn(ctx, p, foldedAt)
		}
	}
	return nil
}

// stepIn takes a step for the worker, which skips a report that chunks keep locked. So spinners clear during a rebuild.
// A step that fails is left to [Worker.finish], since the rows may yet be mended.
func (w *Worker) stepIn(ctx context.Context, report projection, head int64) {
	if _, err := w.step(ctx, report.follower(), head, stepEvents, true); err == nil {
		w.advanced.Fire()
	}
}

// refold takes streams that were folded at one position to another.
func refold(ctx context.Context, q eventstore.Querier, kind eventstore.Kind, ids []uuid.UUID, folded eventstore.Set, from, to int64,
) (set eventstore.Set, differs bool, _ error) {
	changed, err := eventstore.ChangedAmong(ctx, q, ids, min(from, to), max(from, to))
	if err != nil {
		return set, false, err
	}
	set, err = eventstore.Fold(ctx, q, kind, changed, to)
	set.Add(folded.Without(changed))
	return set, len(changed) > 0, err
}

// straysIn selects the ids in a table that are no stream of the log.
func straysIn(table, column string) string {
	return `SELECT DISTINCT ` + column + ` FROM ` + table + ` line WHERE NOT EXISTS (SELECT FROM events WHERE stream_id = line.` + column + `)`
}

// dropStrays removes the rows of streams that are not in the log. It comes first, since one may block a sound row's unique key.
func (w *Worker) dropStrays(ctx context.Context, p projection) error {
	var strays []uuid.UUID
	err := schema.Long(ctx, w.pool, func(tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, straysIn(p.table, p.owner()))
		strays, err = pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		return err
	})
	if err != nil || len(strays) == 0 {
		return err
	}
	return w.guard(ctx, p, func(_ eventstore.Querier, _ int64, writes *pgx.Batch) error {
		return p.queueReplace(writes, strays, eventstore.Set{})
	})
}

// finish removes the claims of streams that are not in the log. A report is recounted and caught up.
func (w *Worker) finish(ctx context.Context, p projection) error {
	err := w.guard(ctx, p, func(_ eventstore.Querier, _ int64, writes *pgx.Batch) error {
		if p.name == employees.name {
			eventstore.DropStrayClaims(writes)
		}
		if p.hasTotals() {
			p.queueRecount(writes)
		}
		return nil
	})
	if err != nil || !p.isReport() {
		return err
	}
	return w.catchUp(ctx, p.follower(), true)
}

// guard takes the lock that a projection's writers hold.
func (w *Worker) guard(ctx context.Context, p projection, fn guarded) error {
	if p.isReport() {
		return underCheckpoint(ctx, w.pool, p.name, true, fn)
	}
	return w.store.Exclusively(ctx, fn)
}
