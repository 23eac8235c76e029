package eventstore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
)

// write is what a command adds to one stream.
type write struct {
	kind    Kind
	stream  uuid.UUID
	records []record
	claims  []Claim // all that the stream holds afterwards

	keepsClaims bool // no event bears on them, so claims is empty and nothing is looked up
}

// pendingSave is a command that waits for its group to commit.
type pendingSave struct {
	cmd    Command
	writes []write
	lists  []Rewrite
	done   chan outcome // buffered, so that nobody waits for a caller who has gone
}

func (p *pendingSave) streams() int { return len(p.writes) }

// releases reports whether the command itself frees a claim, as a merge does with the numbers that it passes on.
func (p *pendingSave) releases(holder uuid.UUID, claim Claim) bool {
	return slices.ContainsFunc(p.writes, func(w write) bool { return w.stream == holder && !w.keepsClaims && !slices.Contains(w.claims, claim) })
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
	lists, err := s.options.Lists(set)
	if err != nil {
		return Receipt{}, err
	}
	req := &pendingSave{cmd: cmd, writes: writes, lists: lists, done: make(chan outcome, 1)}
	s.saves.add(req)
	select {
	case o := <-req.done:
		return o.receipt, o.err
	case <-ctx.Done():
		return Receipt{}, fmt.Errorf("%w: %w", ErrUnconfirmed, ctx.Err())
	}
}

// commitAndReply answers every request of a group. One command that the database
// rejects aborts the whole pipeline, so then each gets a transaction of its own.
func (s *Store) commitAndReply(group []*pendingSave) {
	outcomes, err := s.commit(group)
	if errors.Is(err, errRejected) && len(group) > 1 {
		for i := range group {
			s.commitAndReply(group[i : i+1])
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
func (s *Store) Queued() int { return s.saves.length() }
