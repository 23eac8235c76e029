package eventstore

import (
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// QueueRequire fails a command with [ErrStale] unless an SQL condition holds under the append lock. It is for
// [Command.Statements] of one that was decided on more than the streams it writes. The condition sees the command's own events.
func QueueRequire(batch *pgx.Batch, condition string, args ...any) {
	batch.Queue(`SELECT require_fresh(`+condition+`)`, args...)
}

// staleIfUnmet reads the failure of a command that had a transaction to itself.
func staleIfUnmet(err error) error {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == "DM001" {
		return ErrStale
	}
	return err
}
