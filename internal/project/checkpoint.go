package project

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
	"domicile/internal/platform/schema"
)

// lockedWork is work on a projection's table that stands at a position. Nobody else
// writes to the table meanwhile, and what it queues commits as a whole.
type lockedWork func(q eventstore.Querier, position int64, writes *pgx.Batch) error

// errBusy means that another worker has the report.
var errBusy = errors.New("the report is being written elsewhere")

// locking is how a transaction takes a checkpoint that another has.
type locking string

const (
	queueing locking = `FOR UPDATE`
	passing  locking = `FOR UPDATE SKIP LOCKED`
)

// underCheckpoint runs fn under the report's row lock, so any number of workers may run.
// It returns errBusy where it does not queue behind one.
func underCheckpoint(ctx context.Context, pool *pgxpool.Pool, report string, how locking, fn lockedWork) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer conn.Release()

	var (
		position int64
		version  int
	)
	reads, writes := &pgx.Batch{}, &pgx.Batch{}
	reads.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	// The one timeout that remains frees the report from a worker that froze.
	reads.Queue(eventstore.ByKey + `, ` + schema.NoLimits + `, set_config('idle_in_transaction_session_timeout', '30s', true)`)
	reads.Queue(`SELECT position FROM checkpoints WHERE name = $1 `+string(how), report).QueryRow(func(row pgx.Row) error { return row.Scan(&position) })
	reads.Queue(schema.VersionQuery).QueryRow(func(row pgx.Row) error { return row.Scan(&version) })
	switch err = conn.SendBatch(ctx, reads).Close(); {
	case errors.Is(err, pgx.ErrNoRows):
		err = errBusy
	case err != nil:
		err = fmt.Errorf("lock the checkpoint: %w", err)
	default:
		err = schema.Check(version)
	}
	if err == nil {
		err = fn(conn, position, writes)
	}
	if err == nil {
		writes.Queue(`COMMIT`)
		err = conn.SendBatch(ctx, writes).Close()
	}
	if err != nil {
		_, _ = conn.Exec(ctx, `ROLLBACK`) // if that fails, the pool drops the connection
	}
	return err
}

// writeGuarded runs a statement, and takes it back if the schema is newer.
func writeGuarded(ctx context.Context, pool *pgxpool.Pool, sql string, args ...any) error {
	return guardSchema(ctx, pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, sql, args...)
		return err
	})
}

// guardSchema checks second: by then the lock of a write to the checkpoints keeps migrations out.
func guardSchema(ctx context.Context, pool *pgxpool.Pool, write func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		if err := write(tx); err != nil {
			return err
		}
		var version int
		if err := tx.QueryRow(ctx, schema.VersionQuery).Scan(&version); err != nil {
			return err
		}
		return schema.Check(version)
	})
}

// StillSince is SQL for since when a checkpoint c has stood before the event next, or null while it moves.
// A running worker takes a step far sooner than in ten seconds, however much it has to catch up on.
func StillSince(now string) string {
	return `CASE WHEN c.failure IS NOT NULL THEN next.recorded_at
		WHEN next.position IS NOT NULL AND greatest(c.ran_at, next.recorded_at) < ` + now + ` - interval '10 seconds'
		THEN greatest(c.ran_at, next.recorded_at) END`
}
