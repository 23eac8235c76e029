package eventstore

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"
)

// maxGroup bounds the streams in one transaction, and so how long the lock is held.
// A single command may be larger.
const maxGroup = 256

// write is what a command adds to one stream.
type write struct {
	kind    Kind
	stream  uuid.UUID
	records []record
	claims  []Claim // all that the stream holds afterwards
}

// pending is a command that waits for its group to commit.
type pending struct {
	cmd    Command
	set    Set
	writes []write
	done   chan outcome // buffered, so that nobody waits for a caller who has gone
}

type outcome struct {
	receipt Receipt
	err     error
}

// Save appends the unsaved events of a set, all or none, and updates the simple lists with them.
// Cancelling ctx ends the wait, not the command.
//
// A command id is applied once: repeating it returns the first receipt. The refusals are
// [ErrStale], [ErrKeyReused] and [TakenError]; after [ErrUnconfirmed] the outcome is open.
func (s *Store) Save(ctx context.Context, cmd Command, set Set) (Receipt, error) {
	writes, err := set.writes()
	if err != nil {
		return Receipt{}, err
	}
	req := &pending{cmd: cmd, set: set, writes: writes, done: make(chan outcome, 1)}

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

func (s *Store) nextGroup() []*pending {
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
func (s *Store) settle(group []*pending) {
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
			req.done <- outcome{err: staleIfUnmet(err)}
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
