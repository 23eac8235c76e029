package project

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

// streamsPerChunk is how many people are written under one lock. A save waits for four chunks at most.
const streamsPerChunk = 200

// Rebuild restores the named lists and reports, or all, from the log. It works in place and writes only
// the rows that differ, so people can go on reading and saving, and stopping it halfway does no harm.
func (w *Worker) Rebuild(ctx context.Context, only []string, progress func(done, total int)) error {
	chosen, err := w.catalog.choose(only)
	if err != nil {
		return err
	}
	if err := w.clampCheckpoints(ctx, chosen); err != nil {
		return err
	}
	var began time.Time
	if err := w.pool.QueryRow(ctx, `SELECT clock_timestamp()`).Scan(&began); err != nil {
		return fmt.Errorf("begin the rebuild: %w", err)
	}
	for _, p := range chosen {
		if err := w.dropOrphans(ctx, p); err != nil {
			return fmt.Errorf("rebuild %s: %w", p.Name, err)
		}
	}
	if err := w.rebuildStreams(ctx, chosen, progress); err != nil {
		return err
	}
	for _, p := range chosen {
		if err = w.finish(ctx, p); err == nil {
			err = w.noteBuilt(ctx, p, began)
		}
		if err != nil {
			return fmt.Errorf("rebuild %s: %w", p.Name, err)
		}
	}
	return nil
}

// clampCheckpoints leaves each report at a position that the log has. One that still fails says so again.
func (w *Worker) clampCheckpoints(ctx context.Context, chosen []Projection) error {
	if err := w.catalog.Prepare(ctx, w.pool); err != nil {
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

// rebuildStreams goes through every stream that the chosen projections are about.
func (w *Worker) rebuildStreams(ctx context.Context, chosen []Projection, progress func(done, total int)) error {
	byKind := map[eventstore.Kind][]Projection{}
	for _, p := range chosen {
		byKind[p.Rows.of] = append(byKind[p.Rows.of], p)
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
	// While one chunk is written, the next is folded.
	chunks, rebuilding := errgroup.WithContext(ctx)
	chunks.SetLimit(w.lanes())
	for _, kind := range kinds {
		for ids, err := range eventstore.Streams(rebuilding, w.pool, kind, streamsPerChunk) {
			if err != nil {
				return cmp.Or(chunks.Wait(), err)
			}
			chunks.Go(func() error {
				if err := w.rebuildChunk(rebuilding, kind, byKind[kind], ids); err != nil {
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

// rebuildChunk folds and projects some streams outside any lock. Under each projection's lock
// it does so again only if the projection's position makes a difference to one of them.
func (w *Worker) rebuildChunk(ctx context.Context, kind eventstore.Kind, chosen []Projection, ids []uuid.UUID) error {
	foldedAt, err := eventstore.Head(ctx, w.pool)
	if err != nil {
		return err
	}
	folded, err := eventstore.Fold(ctx, w.pool, kind, ids, foldedAt)
	if err != nil {
		return err
	}
	for i, p := range chosen {
		replace := replacing(ids, folded, p.tables()...)
		var stoodAt int64
		err := w.underLock(ctx, p, func(q eventstore.Querier, position int64, writes *pgx.Batch) error {
			set, differs, err := refold(ctx, q, kind, ids, folded, foldedAt, position)
			if err != nil {
				return err
			}
			if differs {
				replace = replacing(ids, set, p.tables()...)
			}
			if i == 0 && !p.async { // lists come first, and share the claims
				eventstore.RestoreClaims(writes, ids, set)
			}
			stoodAt = position
			return replace(ctx, q, writes)
		})
		if err != nil {
			return fmt.Errorf("rebuild %s: %w", p.Name, err)
		}
		if p.async && stoodAt < foldedAt {
			// The worker passes over a report that chunks keep locked, so this step clears the spinners meanwhile.
			// One that fails is left to finish, since the rows may yet be repaired.
			_, _ = w.step(ctx, p.subscription(), stretchOf(stoodAt, foldedAt, stepEvents), queueing)
			w.advanced.Fire()
		}
	}
	return nil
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

// orphansIn selects the ids in a table that are no stream of the log.
func orphansIn(table, column string) string {
	return `SELECT DISTINCT ` + column + ` FROM ` + table + ` existing WHERE NOT EXISTS (SELECT FROM events WHERE stream_id = existing.` + column + `)`
}

// orphans selects the ids in the projection's tables that are no stream of the log.
func (p Projection) orphans() string {
	var each []string
	for _, table := range p.tables() {
		each = append(each, orphansIn(table.Table, table.owner()))
	}
	return strings.Join(each, " UNION ")
}

// dropOrphans removes the rows of streams that are not in the log. It comes first, since one may block a sound row's unique key.
func (w *Worker) dropOrphans(ctx context.Context, p Projection) error {
	var orphans []uuid.UUID
	err := schema.Long(ctx, w.pool, func(tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, p.orphans())
		orphans, err = pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		return err
	})
	if err != nil || len(orphans) == 0 && p.Derived == nil {
		return err
	}
	return w.underLock(ctx, p, func(q eventstore.Querier, _ int64, writes *pgx.Batch) error {
		if p.Derived != nil {
			p.Derived.Sweep(writes)
		}
		return replacing(orphans, eventstore.Set{}, p.tables()...)(ctx, q, writes)
	})
}

// finish removes the claims of streams that are not in the log. A report is recounted and caught up.
func (w *Worker) finish(ctx context.Context, p Projection) error {
	err := w.underLock(ctx, p, func(_ eventstore.Querier, _ int64, writes *pgx.Batch) error {
		if p.SweepsClaims {
			eventstore.DropOrphanClaims(writes)
		}
		if p.hasTotals() {
			p.queueRecount(writes)
		}
		return nil
	})
	if err != nil || !p.async {
		return err
	}
	return w.catchUp(ctx, p.subscription(), queueing)
}

// underLock takes the lock that a projection's writers hold.
func (w *Worker) underLock(ctx context.Context, p Projection, fn lockedWork) error {
	if p.async {
		return underCheckpoint(ctx, w.pool, p.Name, queueing, fn)
	}
	return w.store.Exclusively(ctx, fn)
}
