package eventstore

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/retention"
)

var holds = &aggregateType[*retention.Hold, retention.HoldEvent]{
	kind: HoldKind, events: holdEvents, empty: retention.NewHold,
	in: func(s *Set) *[]*retention.Hold { return &s.Holds },
}

var holdEvents = codec[retention.HoldEvent]{}.with(
	ofHold[retention.HoldPlaced],
	ofHold[retention.HoldLifted],
	ofHold[retention.HoldErased],
)

func ofHold[E retention.HoldEvent](data []byte) (retention.HoldEvent, error) {
	return unmarshal[E](data)
}

var policies = &aggregateType[*retention.Policy, retention.PeriodSet]{
	kind: RetentionKind, events: policyEvents, empty: retention.NewPolicy,
	in: func(s *Set) *[]*retention.Policy { return &s.Policies },
}

var policyEvents = codec[retention.PeriodSet]{}.with(unmarshal[retention.PeriodSet])

// Hold loads a person's hold, which has no events if none was ever placed.
func (s *Store) Hold(ctx context.Context, person uuid.UUID) (*retention.Hold, error) {
	return holds.foldOrEmpty(ctx, s.pool, retention.HoldID(person))
}

// HoldActivity returns how a person's holds were placed and lifted, oldest first.
func HoldActivity(ctx context.Context, q Querier, person uuid.UUID) (activity []domain.Recorded[retention.HoldEvent], err error) {
	err = holds.read(ctx, q, []uuid.UUID{retention.HoldID(person)}, Latest, func(_ uuid.UUID, c domain.Recorded[retention.HoldEvent]) {
		activity = append(activity, c)
	})
	return activity, err
}

// Policy loads the office's retention policy.
func Policy(ctx context.Context, q Querier) (*retention.Policy, error) {
	return policies.foldOrEmpty(ctx, q, retention.PolicyID())
}

// Policy loads the office's retention policy.
func (s *Store) Policy(ctx context.Context) (*retention.Policy, error) { return Policy(ctx, s.pool) }

// foldOrEmpty is for a stream whose id is known before it has events.
func (typ *aggregateType[A, E]) foldOrEmpty(ctx context.Context, q Querier, id uuid.UUID) (A, error) {
	a := typ.empty(id)
	err := typ.read(ctx, q, []uuid.UUID{id}, Latest, func(_ uuid.UUID, c domain.Recorded[E]) { a.Replay(c) })
	return a, err
}
