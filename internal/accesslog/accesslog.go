// Package accesslog keeps who looked at whom, in a table of its own. Unlike the log of events, it forgets.
package accesslog

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/platform/errclass"
)

// What says what was seen.
type What string

// These names are in the table and in the API.
const (
	Opened    What = "opened"    // a person's page, history or download
	Protected What = "protected" // a protected address, wherever it was shown
)

// Execer is a pool, or a transaction that may write and is READ COMMITTED.
type Execer interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

// Note writes one entry for each of some people. The nil account is the command line.
// Whoever is erased gets none, even if that happens at the same moment.
func Note(ctx context.Context, db Execer, account uuid.UUID, what What, people ...uuid.UUID) error {
	if len(people) == 0 {
		return nil
	}
	if _, err := db.Exec(ctx, `SELECT note_access(nullif($1::uuid, $2), $3, $4)`, account, uuid.Nil, what, people); err != nil {
		return fmt.Errorf("note who looked: %w", err)
	}
	return nil
}

// KeepOut is the statement with which an erasure makes [Note] wait until it has committed.
const KeepOut = `SELECT pg_advisory_xact_lock(1685024105, 15)`

// patience is how long a page waits for its entry, as behind a large erasure.
const patience = 5 * time.Second

// Log is the access log of one register.
type Log struct{ pool *pgxpool.Pool }

// In returns the access log of a database.
func In(pool *pgxpool.Pool) Log { return Log{pool} }

// NoteOpened is for an ordinary page, which still opens while the database cannot write. It then tells the operator.
func (l Log) NoteOpened(ctx context.Context, operator *slog.Logger, account, person uuid.UUID) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := Note(limited, l.pool, account, Opened, person)
	if errclass.Of(err).CannotWrite() || errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		operator.WarnContext(ctx, "an entry of the access log was lost", "account", account, "error", err)
		return nil
	}
	return err
}
