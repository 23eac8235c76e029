package errclass_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"os"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"domicile/internal/platform/errclass"
)

func postgres(severity, code, message string) error {
	return &pgconn.PgError{SeverityUnlocalized: severity, Code: code, Message: message}
}

func TestAnErrorIsClassedByItsCause(t *testing.T) {
	reset := &net.OpError{Op: "read", Err: os.NewSyscallError("read", syscall.ECONNRESET)}
	for want, errs := range map[errclass.Class][]error{
		errclass.DiskFull:     {&fs.PathError{Op: "write", Err: syscall.ENOSPC}, syscall.EDQUOT},
		errclass.FileFailed:   {&fs.PathError{Op: "open", Err: syscall.EACCES}, &fs.PathError{Op: "open", Err: syscall.EMFILE}},
		errclass.ReadOnly:     {postgres("ERROR", "25006", "")},
		errclass.DatabaseFull: {postgres("ERROR", "53100", ""), postgres("PANIC", "53100", "")},
		errclass.TooLarge:     {postgres("ERROR", "57014", "canceling statement due to statement timeout"), postgres("ERROR", "53400", "")},
		errclass.Internal:     {errors.New("a bug"), syscall.EPIPE, postgres("ERROR", "23514", ""), &url.Error{Err: reset}},
		errclass.Stopping:     {errclass.Stopping.Mark(reset)},
		errclass.Unavailable: {
			reset, io.ErrUnexpectedEOF, context.DeadlineExceeded, pgconn.ErrConnClosed, postgres("FATAL", "57P01", ""),
			postgres("ERROR", "55P03", ""), postgres("ERROR", "57014", "canceling statement due to user request"),
		},
	} {
		for _, err := range errs {
			if got := errclass.Of(fmt.Errorf("wrapped: %w", err)); got != want {
				t.Errorf("%v is %s, want %s", err, got.Code, want.Code)
			}
		}
	}
}

func TestADeadlineIsTheDatabasesFaultOnlyIfThatIsSilent(t *testing.T) {
	over, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	answers := func(ctx context.Context) error { return ctx.Err() }
	silent := func(context.Context) error { return context.DeadlineExceeded }
	for name, c := range map[string]struct {
		err  error
		ask  func(context.Context) error
		want errclass.Class
	}{
		"it answers":                 {over.Err(), answers, errclass.TooLarge},
		"it hangs":                   {over.Err(), silent, errclass.Unavailable},
		"the outcome is open":        {errclass.Unavailable.Mark(over.Err()), answers, errclass.Unavailable},
		"the connection was cut off": {io.ErrUnexpectedEOF, answers, errclass.Unavailable},
	} {
		if got := errclass.Of(errclass.Diagnose(over, c.err, c.ask)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got.Code, c.want.Code)
		}
	}
}
