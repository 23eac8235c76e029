package projections

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/platform/errclass"
	"domicile/internal/platform/schema"
	"domicile/internal/project"
)

// Health is what an administrator wants to know. It holds nothing about any person.
type Health struct {
	At            time.Time // by the database's clock
	Events        int64
	LogBytes      int64
	DatabaseBytes int64
	SealedAt      time.Time
	Snapshots     int64 // an estimate
	ReindexWanted bool  // the rules for sorting text have changed under the indexes
	// CannotWrite is "database.read_only" or "database.full" while changes cannot be saved, and otherwise empty.
	CannotWrite string

	Reports, Lists []Standing
	Snapshotter    Standing
}

// Standing says how far a list, a report or the snapshotter has got.
type Standing struct {
	Name     string
	Position int64
	Waiting  int64         // events
	Lag      time.Duration // how long the oldest of them has waited
	RanAt    time.Time     // zero for a list, which is written with each save
	Failure  string
	Rebuild  Build
	// StillSince is zero unless events wait and it does not move on.
	StillSince time.Time
}

// Build says where a list's or report's rebuild stands.
type Build struct {
	Wanted, Running bool
	WantedAt        time.Time
	Done, Total     int
	BuiltAt         time.Time // zero if it was never rebuilt
	Failure         string
}

// Health reads the primary database, and stays quick however long the log is.
func (w *Worker) Health(ctx context.Context) (h Health, _ error) {
	reports := catalog.Reports()
	err := pgx.BeginTxFunc(ctx, w.pool, snapshot, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			SELECT log_clock(), (SELECT coalesce(max(position), 0) FROM events), pg_total_relation_size('events'),
			       pg_database_size(current_database()), sealed_at, pg_stat_get_live_tuples('snapshots'::regclass), `+schema.CollationChanged+`
			FROM seal`).Scan(&h.At, &h.Events, &h.LogBytes, &h.DatabaseBytes, &h.SealedAt, &h.Snapshots, &h.ReindexWanted)
		if err != nil {
			return err
		}
		if h.CannotWrite, err = w.cannotWrite(ctx, tx); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `
			SELECT name, coalesce(c.position, $2), coalesce(greatest($3 - next.recorded_at, '0'), '0'), c.ran_at, coalesce(c.failure, ''),
			       b.wanted_at IS NOT NULL, b.wanted_at, coalesce(b.alive_at > now() - `+project.Lease+` AND b.failure IS NULL, false),
			       coalesce(b.done, 0), coalesce(b.total, 0), b.built_at, coalesce(b.failure, ''), `+project.StillSince("$3")+`
			FROM unnest($1::text[]) WITH ORDINALITY AS wanted (name, place)
			LEFT JOIN checkpoints c USING (name)
			LEFT JOIN builds b USING (name)
			LEFT JOIN events next ON next.position = c.position + 1
			ORDER BY place`, slices.Concat(reports, catalog.Lists(), []string{project.Snapshotter}), h.Events, h.At)
		all, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (s Standing, err error) {
			b := &s.Rebuild
			err = row.Scan(&s.Name, &s.Position, &s.Lag, (*optionalTime)(&s.RanAt), &s.Failure,
				&b.Wanted, (*optionalTime)(&b.WantedAt), &b.Running, &b.Done, &b.Total, (*optionalTime)(&b.BuiltAt), &b.Failure,
				(*optionalTime)(&s.StillSince))
			s.Waiting = max(h.Events-s.Position, 0)
			return s, err
		})
		if err != nil {
			return err
		}
		h.Reports, h.Lists, h.Snapshotter = all[:len(reports)], all[len(reports):len(all)-1], all[len(all)-1]
		h.Snapshotter.Name = "snapshots"
		return nil
	})
	if err != nil {
		return Health{}, fmt.Errorf("read the status: %w", err)
	}
	return h, nil
}

// CannotWrite is [Health.CannotWrite] alone.
func (w *Worker) CannotWrite(ctx context.Context) (string, error) { return w.cannotWrite(ctx, w.pool) }

func (w *Worker) cannotWrite(ctx context.Context, q eventstore.Querier) (string, error) {
	var (
		readOnly bool
		head     int64
	)
	err := q.QueryRow(ctx, `
		SELECT current_setting('default_transaction_read_only')::boolean OR pg_is_in_recovery(), coalesce(max(position), 0)
		FROM events`).Scan(&readOnly, &head)
	switch {
	case err != nil:
		return "", fmt.Errorf("ask whether the database can write: %w", err)
	case readOnly:
		return errclass.ReadOnly.Code, nil
	case w.store.Unrecorded.DiskFull(head):
		return errclass.DatabaseFull.Code, nil
	default:
		return "", nil
	}
}

// Followers are the reports and the snapshotter.
func (h Health) Followers() []Standing { return append(slices.Clone(h.Reports), h.Snapshotter) }

// Ready fails unless the primary database answers, with a schema that this program knows.
func (w *Worker) Ready(ctx context.Context) error {
	var version int
	if err := w.pool.QueryRow(ctx, schema.VersionQuery).Scan(&version); err != nil {
		return fmt.Errorf("read the schema version: %w", err)
	}
	return schema.Check(version)
}
