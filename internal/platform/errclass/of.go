package errclass

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Of returns the class of an error, or the zero class for nil. A deadline that has
// passed counts as a silent database: only [Diagnose] can tell that it was not.
func Of(err error) Class {
	if m, ok := errors.AsType[*marked](err); ok {
		return m.class
	}
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return ofPostgres(refusal)
	}
	switch {
	case err == nil:
		return Class{}
	case is[*pgconn.ConnectError](err):
		return Unavailable
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return DiskFull
	case is[*fs.PathError](err):
		return FileFailed
	case is[*url.Error](err): // of a call to some other server
		return Internal
	// Not the interface net.Error, which every syscall.Errno satisfies.
	case is[*net.OpError](err), pgconn.SafeToRetry(err), pgconn.Timeout(err), errors.Is(err, pgconn.ErrConnClosed),
		errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, context.DeadlineExceeded):
		return Unavailable
	default:
		return Internal
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func ofPostgres(e *pgconn.PgError) Class {
	switch {
	case e.Code == "25006": // read_only_sql_transaction
		return ReadOnly
	case e.Code == "53100": // disk_full
		return DatabaseFull
	// Only its message tells statement_timeout from an operator's cancelling. The other is temp_file_limit.
	case e.Code == "57014" && !strings.Contains(e.Message, "user request"), e.Code == "53400":
		return TooLarge
	// Connection, rollback, resources, lock not available, operator intervention.
	case slices.Contains([]string{"08", "40", "53", "55", "57"}, e.Code[:2]), e.SeverityUnlocalized == "FATAL", e.SeverityUnlocalized == "PANIC":
		return Unavailable
	default:
		return Internal
	}
}

// probeLimit is how long a database that is not hanging may take over a trivial question.
const probeLimit = 2 * time.Second

// Diagnose tells work that ran out of time from a database that hangs: if a trivial question still
// gets an answer, it marks err as [TooLarge]. Any other error comes back as it is, with nothing asked.
func Diagnose(ctx context.Context, err error, ask func(context.Context) error) error {
	if !errors.Is(err, context.DeadlineExceeded) || is[*marked](err) || is[*pgconn.ConnectError](err) || Of(err) != Unavailable {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeLimit)
	defer cancel()
	if ask(ctx) != nil {
		return Unavailable.Mark(err)
	}
	return TooLarge.Mark(err)
}

// Explain puts the cause in front of an error that is shown to an operator, where PostgreSQL's own words would hide it.
func Explain(err error) error {
	switch Of(err) {
	case ReadOnly:
		return fmt.Errorf("the database is read-only: %w", err)
	case DatabaseFull:
		return fmt.Errorf("the database's disk is full: %w", err)
	case TooLarge:
		return fmt.Errorf("the work was too large for the time or space that it is allowed: %w", err)
	default:
		return err
	}
}
