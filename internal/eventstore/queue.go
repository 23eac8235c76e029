package eventstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"domicile/domain"
)

// maxGroup bounds the streams in one transaction, and so how long the lock is held.
// A single command may be larger.
const maxGroup = 256

// write is what a command adds to one stream.
type write struct {
	kind    string
	stream  uuid.UUID
	records []record
	claims  []Claim        // all that the stream holds afterwards
	person  *domain.Person // for the simple lists
}

// request is a command that waits for its group to commit.
type request struct {
	cmd    Command
	writes []write
	done   chan outcome // buffered, so that nobody waits for a caller who has gone
}

type outcome struct {
	receipt Receipt
	err     error
}

// append queues a command and waits. Cancelling ctx ends the wait, not the command.
func (s *Store) append(ctx context.Context, cmd Command, writes []write) (Receipt, error) {
	for _, w := range writes {
		if len(w.records) == 0 {
			return Receipt{}, errors.New("nothing to append")
		}
	}
	req := &request{cmd: cmd, writes: writes, done: make(chan outcome, 1)}

	s.mu.Lock()
	s.queue = append(s.queue, req)
	if !s.draining {
		s.draining = true
		s.drained.Go(s.drain)
	}
	s.mu.Unlock()

	select {
	case o := <-req.done:
		return o.receipt, o.err
	case <-ctx.Done():
		return Receipt{}, fmt.Errorf("%w: %w", ErrUnconfirmed, ctx.Err())
	}
}

// drain commits whatever has queued up, until nothing has. There is no timer: a lone
// command commits at once, and groups grow by themselves as commits get slower.
func (s *Store) drain() {
	for group := s.nextGroup(); len(group) > 0; group = s.nextGroup() {
		s.settle(group)
	}
}

func (s *Store) nextGroup() []*request {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, streams := 0, 0
	for n < len(s.queue) && streams < maxGroup {
		streams += len(s.queue[n].writes)
		n++
	}
	group := s.queue[:n:n]
	if s.queue = s.queue[n:]; n == 0 {
		s.queue, s.draining = nil, false
	}
	return group
}

// settle answers every request of a group. One command that the database
// rejects aborts the whole pipeline, so then each gets a transaction of its own.
func (s *Store) settle(group []*request) {
	outcomes, err := s.commit(group)
	if errors.Is(err, errRejected) && len(group) > 1 {
		for i := range group {
			s.settle(group[i : i+1])
		}
		return
	}
	if err == nil {
		s.Appended.Fire()
	}
	for i, req := range group {
		if err != nil {
			req.done <- outcome{err: err}
		} else {
			req.done <- outcomes[i]
		}
	}
}

// Queued counts the commands that wait for the next group.
func (s *Store) Queued() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue)
}
