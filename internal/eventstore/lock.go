package eventstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/platform/schema"
)

// ByKey is the first statement of a transaction that finds all its rows by key, so a prepared statement is planned only once.
// Such a plan must not scan a table that is small now, since an import can make it large. The penalty
// for a scan that remains would set off the compiler.
const ByKey = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true),
	set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`

// logHead is the end of the log, as read under the append lock.
type logHead struct {
	schema   int
	position int64
	complete time.Time // the later of the last event and the seal
	clock    time.Time
	accepted time.Time
}

const headQuery = `
	SELECT (` + schema.VersionQuery + `) AS schema, coalesce(last.position, 0) AS position,
	       greatest(last.recorded_at, sealed_at) AS complete, log_clock() AS clock, accepted_until
	FROM seal LEFT JOIN (SELECT position, recorded_at FROM events ORDER BY position DESC LIMIT 1) AS last ON true`

func (h *logHead) scan(row pgx.Row) error {
	if err := row.Scan(&h.schema, &h.position, &h.complete, &h.clock, &h.accepted); err != nil {
		return err
	}
	return schema.Check(h.schema)
}

func (h *logHead) clockBehind() bool {
	return h.complete.Sub(h.clock) > time.Hour && h.complete.After(h.accepted)
}

// advance hands out the next position and its instant: the clock, but at least
// 1 µs after both the previous event and the seal. Every stamp rests on this.
func (h *logHead) advance() (int64, time.Time) {
	h.position++
	h.complete = h.complete.Add(time.Microsecond)
	if clock := h.clock.Truncate(time.Microsecond); clock.After(h.complete) {
		h.complete = clock
	}
	return h.position, h.complete
}

// Exclusively runs fn while nothing can be appended, and commits the statements that it queues.
// fn must be quick: every save waits for it.
func (s *Store) Exclusively(ctx context.Context, fn func(q Querier, head int64, writes *pgx.Batch) error) error {
	return s.underLock(ctx, &pgx.Batch{}, func(q Querier, head logHead, writes *pgx.Batch) error {
		return fn(q, head.position, writes)
	})
}

// underLock takes the append lock and runs reads in one round trip, then commits what fn queues in another.
func (s *Store) underLock(ctx context.Context, reads *pgx.Batch, fn func(Querier, logHead, *pgx.Batch) error) error {
	conn, err := s.pool.Acquire(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer conn.Release() // which drops the connection if the transaction is still open

	var head logHead
	first := &pgx.Batch{}
	first.Queue(headQuery).QueryRow(head.scan)
	if err := s.lock(ctx, conn, slices.Concat(first.QueuedQueries, reads.QueuedQueries)); err != nil {
		return fmt.Errorf("take the append lock: %w", err)
	}

	writes := &pgx.Batch{}
	if err := fn(conn, head, writes); err != nil {
		return err
	}
	writes.Queue(`COMMIT`)
	return rejection(conn.SendBatch(ctx, writes).Close())
}

// lock begins a transaction, takes the append lock and runs some statements, in one round trip.
// The lock is a statement of its own, under READ COMMITTED, so that those after it see the previous holder's commit.
func (s *Store) lock(ctx context.Context, conn *pgxpool.Conn, statements []*pgx.QueuedQuery) error {
	try := func() error {
		batch := &pgx.Batch{}
		batch.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
		// A shorter statement_timeout would keep a waiter from ever finding that the holder has frozen.
		batch.Queue(ByKey+`, `+schema.NoWorkLimits+`, set_config('lock_timeout', $1, true)`,
			strconv.FormatInt(s.options.LockTimeout.Milliseconds(), 10))
		batch.Queue(`SELECT take_append_lock()`)
		for _, statement := range statements {
			batch.Queue(statement.SQL, statement.Arguments...).Fn = statement.Fn
		}
		return conn.SendBatch(ctx, batch).Close()
	}
	err := try()
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == "55P03" { // lock_not_available
		if err = s.endFrozenHolder(ctx, conn); err == nil {
			err = try()
		}
	}
	return err
}

// endFrozenHolder frees the lock from a process that stopped in mid-batch, which no timeout of
// PostgreSQL 15 does. A holder that the database itself is still working for is left alone.
func (s *Store) endFrozenHolder(ctx context.Context, conn *pgxpool.Conn) error {
	if _, err := conn.Exec(ctx, `ROLLBACK`); err != nil {
		return err
	}
	_, err := conn.Exec(ctx, `
		SELECT pg_terminate_backend(pid)
		FROM pg_locks JOIN pg_stat_activity USING (pid)
		WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (1685024105, 1, 2) AND granted
		  AND datname = current_database()
		  AND wait_event_type = 'Client' AND state_change < clock_timestamp() - $1::interval`, s.options.LockTimeout)
	return err
}
