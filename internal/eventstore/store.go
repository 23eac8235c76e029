// Package eventstore is the log: it appends, loads and feeds events, and says how far they are complete.
//
// Every append holds one advisory lock until it commits, so positions are gapless and in commit
// order: a reader that has seen position p has seen everything before it. Commands that queue
// up meanwhile share the next transaction. No state outlives a transaction, so a pooler may sit
// in front of PostgreSQL.
package eventstore

import (
	"cmp"
	"context"
	"time"

	"domicile/internal/access"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Options configure a [Store]. Only Lists and Guard are required.
type Options struct {
	// Lists says how the simple lists follow a command's changes. It runs before the
	// lock is taken, and what it returns runs in the append's transaction.
	Lists func(changed Set) ([]Rewrite, error)

	// Guard keeps what commands look up to what their sender may see.
	Guard *access.Guard

	// LockTimeout is how long an append waits for the lock, and how long
	// a holder may keep it while its client is silent. The default is 5 s.
	LockTimeout time.Duration

	// Backdate stands in for the database's clock while invented history is written.
	// It cannot falsify a stamp: nothing is ever recorded at or before the seal.
	Backdate func() time.Time
}

// Store appends to the log. It is safe for concurrent use, also by several processes.
type Store struct {
	pool    *pgxpool.Pool
	options Options

	// Appended fires after each commit in this process. It is a hint; polling is the guarantee.
	Appended Signal

	Unrecorded Unrecorded

	saves batcher[*pendingSave]
	loads batcher[*pendingLoad]

	// directSchema is the schema's version while groups may be written directly, and else 0. Only the writer of groups uses it.
	directSchema int
}

// New returns a store on a migrated database.
func New(pool *pgxpool.Pool, options Options) *Store {
	options.LockTimeout = cmp.Or(options.LockTimeout, 5*time.Second)
	s := &Store{pool: pool, options: options}
	s.saves.serve, s.loads.serve = s.commitAndReply, s.fetch
	return s
}

// Close waits for the commands that were accepted. It leaves the pool open.
func (s *Store) Close() { s.saves.drained.Wait() }

// Ping fails unless the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.pool.Ping(ctx) }

// Querier reads what is committed, for decisions that rest on more than one aggregate.
func (s *Store) Querier() Querier { return s.pool }

// Keyed is [Store.Querier] for queries that find all their rows by key.
func (s *Store) Keyed() Querier { return Keyed(s.pool) }

// Seen is [Store.Querier] for what the sender gets to hear of. It holds only what they may see.
func (s *Store) Seen() access.DB { return s.options.Guard.Over(s.pool) }

// Querier is a pool or a transaction. Functions that take one read in the caller's snapshot.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}
