package eventstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"domicile/internal/platform/errclass"
	"domicile/internal/platform/schema"
)

// errRejected means that a statement failed before COMMIT, so nothing was written.
var errRejected = errors.New("the write was rejected")

// commit writes a group, in one round trip if it can.
// It belongs to no caller's context, so one cancelled request cannot harm the others.
func (s *Store) commit(group []*pendingSave) ([]outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 4*s.options.LockTimeout)
	defer cancel()

	outcomes, err := s.commitDirectly(ctx, group)
	if errors.Is(err, errRejected) {
		outcomes, err = s.readAndCommit(ctx, group)
	}
	switch {
	case err == nil, errors.Is(err, errRejected), errors.Is(err, ErrClockBehind), errors.Is(err, schema.ErrNewer):
		return outcomes, err
	default:
		return nil, fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
}

// readAndCommit takes two round trips: lock and read, then write and commit.
func (s *Store) readAndCommit(ctx context.Context, group []*pendingSave) (outcomes []outcome, _ error) {
	var position int64
	write := newGroupWrite()
	err := s.underLock(ctx, write.reads(group), func(_ Querier, head logHead, writes *pgx.Batch) error {
		s.allowDirect(head)
		if position = head.position; head.clockBehind() {
			return ErrClockBehind
		}
		if s.options.Backdate != nil {
			head.clock = s.options.Backdate()
		}
		outcomes = write.admit(group, head)
		write.queue(writes)
		return nil
	})
	s.Unrecorded.NoteWrite(err, position)
	return outcomes, err
}

// rejection tells a statement that the server refused for what it said from
// trouble that may pass, and from a lost connection, which leaves the outcome open.
func rejection(err error) error {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.SeverityUnlocalized == "ERROR" && errclass.Of(err) != errclass.Unavailable {
		return fmt.Errorf("%w: %w", errRejected, err)
	}
	return err
}
