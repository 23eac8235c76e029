package project

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/platform/schema"
)

const verifyChunk = 1000

// Verify replays the log and compares all that is derived from it, each report at its own checkpoint.
// It reads one snapshot and takes no lock, so it can run under load. It returns how many events it has checked.
func (w *Worker) Verify(ctx context.Context, found func(where, what string), progress func(done, total int)) (events int64, err error) {
	options := pgx.TxOptions{BeginQuery: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off; SELECT ` + schema.NoLimits}
	err = pgx.BeginTxFunc(ctx, w.pool, options, func(tx pgx.Tx) error {
		v := &verification{catalog: w.catalog, tx: tx, found: found}
		if v.head, err = eventstore.Head(ctx, tx); err != nil {
			return err
		}
		events = v.head
		return v.run(ctx, progress)
	})
	return events, err
}

type verification struct {
	catalog   *Catalog
	tx        pgx.Tx
	found     func(where, what string)
	head      int64
	positions map[string]int64 // of the lists and reports that can be compared
}

func (v *verification) note(where, format string, args ...any) {
	v.found(where, fmt.Sprintf(format, args...))
}

func (v *verification) run(ctx context.Context, progress func(done, total int)) error {
	var unsorted bool
	if err := v.tx.QueryRow(ctx, `SELECT `+schema.CollationChanged).Scan(&unsorted); err != nil {
		return fmt.Errorf("inspect the collations: %w", err)
	}
	if unsorted {
		v.note("indexes", "%v", schema.ErrCollationChanged)
	}
	flaws, err := eventstore.Flaws(ctx, v.tx)
	if err != nil {
		return err
	}
	for _, flaw := range flaws {
		v.note("log", "%s", flaw)
	}
	if err := v.readPositions(ctx); err != nil {
		return err
	}
	total, err := eventstore.CountStreams(ctx, v.tx, eventstore.Kinds()...)
	if err != nil {
		return err
	}
	done := 0
	for _, kind := range eventstore.Kinds() {
		for ids, err := range eventstore.Streams(ctx, v.tx, kind, verifyChunk) {
			if err == nil {
				err = v.streams(ctx, kind, ids)
			}
			if err != nil {
				return err
			}
			done += len(ids)
			progress(done, total)
		}
	}
	return v.tables(ctx)
}

func (v *verification) readPositions(ctx context.Context) error {
	v.positions = map[string]int64{}
	for _, list := range v.catalog.lists {
		v.positions[list.Name] = v.head
	}
	for _, report := range v.catalog.reports {
		var position int64
		err := v.tx.QueryRow(ctx, `SELECT coalesce((SELECT position FROM checkpoints WHERE name = $1), 0)`, report.Name).Scan(&position)
		if err != nil {
			return fmt.Errorf("read the checkpoint of %s: %w", report.Name, err)
		}
		if v.positions[report.Name] = min(position, v.head); position > v.head {
			v.note(report.Name, "its checkpoint %d is past the end of the log", position)
		}
	}
	return nil
}

// streams halves a chunk that cannot be replayed, so that one damaged event hides nothing else.
func (v *verification) streams(ctx context.Context, kind eventstore.Kind, ids []uuid.UUID) error {
	folded, err := eventstore.Fold(ctx, v.tx, kind, ids, v.head)
	switch {
	case err == nil:
		return v.compare(ctx, kind, ids, folded)
	case !eventstore.Undecodable(err):
		return err
	case len(ids) == 1:
		v.note("log", "%s %s cannot be replayed: %v", kind, ids[0], err)
		return nil
	}
	if err := v.streams(ctx, kind, ids[:len(ids)/2]); err != nil {
		return err
	}
	return v.streams(ctx, kind, ids[len(ids)/2:])
}

func (v *verification) compare(ctx context.Context, kind eventstore.Kind, ids []uuid.UUID, folded eventstore.Set) error {
	claims, err := eventstore.WrongClaims(ctx, v.tx, ids, folded)
	if err != nil {
		return err
	}
	for _, id := range claims {
		v.note("claims", "a number or name that is reserved for %s %s differs", kind, id)
	}
	snapshots, err := eventstore.WrongSnapshots(ctx, v.tx, kind, ids)
	if err != nil {
		return err
	}
	for _, id := range snapshots {
		v.note("snapshots", "that of %s %s differs", kind, id)
	}
	for _, p := range v.catalog.all() {
		if p.Rows.of == kind {
			if err := v.rows(ctx, p, ids, folded); err != nil {
				return fmt.Errorf("verify %s: %w", p.Name, err)
			}
		}
	}
	return nil
}

func (v *verification) rows(ctx context.Context, p Projection, ids []uuid.UUID, set eventstore.Set) (err error) {
	if p.Derived != nil {
		if err := p.Derived.Check(ctx, v.tx, ids, func(what string) { v.found(p.Name, what) }); err != nil {
			return err
		}
	}
	if position := v.positions[p.Name]; position < v.head {
		erased, err := eventstore.ErasedAfter(ctx, v.tx, ids, position)
		if err != nil {
			return err
		}
		ids = slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return slices.Contains(erased, id) })
		if set, _, err = refold(ctx, v.tx, p.Rows.of, ids, set.Without(erased), v.head, position); err != nil {
			return err
		}
	}
	for _, table := range p.tables() {
		fresh, err := table.rewrite(ids, set)
		if err == nil {
			err = v.table(ctx, p.Name, table, fresh)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// table compares what one table has of some streams with what it should have.
func (v *verification) table(ctx context.Context, where string, p Projection, fresh eventstore.Rewrite) error {
	return v.each(ctx, where, `
		WITH due AS (SELECT * FROM json_populate_recordset(NULL::`+p.Table+`, $1::json)),
		     stored AS (SELECT * FROM `+p.Table+` WHERE `+p.owner()+` = ANY($2))
		SELECT format('%s %s has %s', $3::text, `+p.owner()+`, CASE WHEN count(DISTINCT fault) > 1 THEN 'wrong rows' ELSE min(fault) END)
		FROM (
			SELECT `+p.owner()+`, 'too few rows' AS fault FROM (TABLE due EXCEPT TABLE stored) AS lacking
			UNION ALL
			SELECT `+p.owner()+`, 'too many rows' FROM (TABLE stored EXCEPT TABLE due) AS surplus
		) AS faults GROUP BY `+p.owner(), fresh.JSON(), fresh.Streams, p.Rows.of)
}

// tables checks what belongs to no stream of the log.
func (v *verification) tables(ctx context.Context) error {
	const orphans = `SELECT format('%%s is not in the log, but has rows', id) FROM (%s) AS orphans (id)`
	for _, table := range []string{"claims", "snapshots"} {
		if err := v.each(ctx, table, fmt.Sprintf(orphans, orphansIn(table, "stream_id"))); err != nil {
			return err
		}
	}
	for _, p := range v.catalog.all() {
		err := v.each(ctx, p.Name, fmt.Sprintf(orphans, p.orphans()))
		if err == nil && p.Derived != nil {
			err = v.each(ctx, p.Name, p.Derived.Strays())
		}
		if err == nil && p.hasTotals() {
			err = v.each(ctx, p.Name, `SELECT format('totals that are not the sum of their rows: %s', count(*)) FROM (`+p.miscounted()+`) AS wrong HAVING count(*) > 0`)
		}
		if err != nil {
			return fmt.Errorf("verify %s: %w", p.Name, err)
		}
	}
	return nil
}

// each notes every line of a query.
func (v *verification) each(ctx context.Context, where, sql string, args ...any) error {
	var what string
	rows, _ := v.tx.Query(ctx, sql, args...)
	_, err := pgx.ForEachRow(rows, []any{&what}, func() error {
		v.found(where, what)
		return nil
	})
	return err
}
