package schema

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// These are the columns of a SELECT that frees its transaction from the limits that an administrator has set for
// ordinary queries. Send it along with BEGIN, so that no limit can strike in between. Nothing stays in a pooler's session.
const (
	// NoWorkLimits is for a transaction that bounds its own waits for locks.
	NoWorkLimits = `set_config('statement_timeout', '0', true), set_config('idle_in_transaction_session_timeout', '0', true),
		CASE WHEN current_setting('server_version_num')::int >= 170000 THEN set_config('transaction_timeout', '0', true) END`
	NoLimits = NoWorkLimits + `, set_config('lock_timeout', '0', true)`
)

// BeginLong begins a transaction whose length grows with the register, or that waits for one.
const BeginLong = `BEGIN ISOLATION LEVEL READ COMMITTED; SELECT ` + NoLimits

// Beginner is a pool or a connection.
type Beginner interface {
	BeginTx(ctx context.Context, options pgx.TxOptions) (pgx.Tx, error)
}

// Long runs fn in a transaction that [BeginLong] begins.
func Long(ctx context.Context, db Beginner, fn func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db, pgx.TxOptions{BeginQuery: BeginLong}, fn)
}
