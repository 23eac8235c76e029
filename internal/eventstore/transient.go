package eventstore

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"
)

// Transient reports whether err says that the database is away or busy, so that trying again may succeed.
func Transient(err error) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection, rollback, resources, lock not available, operator intervention.
		return slices.Contains([]string{"08", "40", "53", "55", "57"}, failure.Code[:2]) || failure.Severity == "FATAL"
	}
	_, network := errors.AsType[net.Error](err)
	_, connect := errors.AsType[*pgconn.ConnectError](err)
	return network || connect || pgconn.SafeToRetry(err) ||
		errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, ErrUnconfirmed) || errors.Is(err, context.DeadlineExceeded)
}
