package eventstore

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
)

type aggregate[E event] interface {
	ID() uuid.UUID
	Version() int
	Unsaved() []domain.Recorded[E]
	Replay(domain.Recorded[E])
}

// family says how the aggregates of one kind are stored.
type family[A aggregate[E], E event] struct {
	kind   Kind
	events codec[E]
	empty  func(id uuid.UUID) A
	in     func(*Set) *[]A
	claims func(A) []Claim // optional
	keeps  func(A) bool    // optional: that the unsaved events leave the claims as they were
	blank  func(empty E) E // what stands in for an event whose data was erased; by default the empty event

	// For snapshots. Aggregates whose streams stay short have neither.
	freeze func(A) ([]byte, error)
	thaw   func(id uuid.UUID, version int, snapshot []byte) (A, error)
}

// anyFamily is a family whatever its aggregate.
type anyFamily interface {
	name() Kind
	formats() []Format
	ids(s *Set) []uuid.UUID
	add(to, from *Set, except []uuid.UUID)
	addClaims(s *Set, to holders)
	writes(s *Set) ([]write, error)
	foldInto(ctx context.Context, q Querier, ids []uuid.UUID, through int64, s *Set) error
	wrongSnapshots(ctx context.Context, q Querier, ids []uuid.UUID) ([]uuid.UUID, error)
}

func (f *family[A, E]) name() Kind { return f.kind }

func (f *family[A, E]) formats() (all []Format) {
	for name, schemas := range f.events {
		for i := range schemas {
			all = append(all, Format{Kind: f.kind, Type: name, Schema: i + 1})
		}
	}
	return all
}

func (f *family[A, E]) ids(s *Set) []uuid.UUID {
	var ids []uuid.UUID
	for _, a := range *f.in(s) {
		ids = append(ids, a.ID())
	}
	return ids
}

func (f *family[A, E]) add(to, from *Set, except []uuid.UUID) {
	for _, a := range *f.in(from) {
		if !slices.Contains(except, a.ID()) {
			*f.in(to) = append(*f.in(to), a)
		}
	}
}

func (f *family[A, E]) claimsOf(a A) []Claim {
	if f.claims == nil {
		return nil
	}
	return f.claims(a)
}

func (f *family[A, E]) addClaims(s *Set, to holders) {
	for _, a := range *f.in(s) {
		for _, claim := range f.claimsOf(a) {
			to[claim] = a.ID()
		}
	}
}

func (f *family[A, E]) writes(s *Set) ([]write, error) {
	var writes []write
	for _, a := range *f.in(s) {
		w := write{kind: f.kind, stream: a.ID(), keepsClaims: f.keeps != nil && f.keeps(a)}
		if !w.keepsClaims {
			w.claims = f.claimsOf(a)
		}
		for _, c := range a.Unsaved() {
			r, err := f.events.encode(c.Version, c.Event)
			if err != nil {
				return nil, err
			}
			r.Reverses = c.Reverses
			w.records = append(w.records, r)
		}
		writes = append(writes, w)
	}
	return writes, nil
}

func (f *family[A, E]) decode(r record) (domain.Recorded[E], error) {
	erased := r.Data == nil
	if erased {
		r.Data = []byte("{}")
	}
	e, err := f.events.decode(r)
	if erased && err == nil && f.blank != nil {
		e = f.blank(e)
	}
	return domain.Recorded[E]{
		Version: r.Version, Event: e, Reverses: r.Reverses,
		Position: r.Position, Reason: r.Reason, RecordedAt: r.RecordedAt, RecordedOn: r.RecordedOn,
		Actor: r.Actor, Batch: r.Batch, CausedBy: r.CausedBy,
	}, err
}

// read hands over the events of some streams up to a position, by stream and version.
func (f *family[A, E]) read(ctx context.Context, q Querier, ids []uuid.UUID, through int64, each func(uuid.UUID, domain.Recorded[E])) error {
	records, err := readRecords(ctx, q, f.kind, ids, through)
	if err != nil {
		return err
	}
	for _, r := range records {
		c, err := f.decode(r)
		if err != nil {
			return err
		}
		each(r.Stream, c)
	}
	return nil
}

// fold replays from version 1.
func (f *family[A, E]) fold(ctx context.Context, q Querier, ids []uuid.UUID, through int64) ([]A, error) {
	var folded []A
	err := f.read(ctx, q, ids, through, func(id uuid.UUID, c domain.Recorded[E]) {
		if len(folded) == 0 || folded[len(folded)-1].ID() != id {
			folded = append(folded, f.empty(id))
		}
		folded[len(folded)-1].Replay(c)
	})
	if err != nil {
		return nil, err
	}
	return folded, nil
}

func (f *family[A, E]) foldInto(ctx context.Context, q Querier, ids []uuid.UUID, through int64, s *Set) (err error) {
	*f.in(s), err = f.fold(ctx, q, ids, through)
	return err
}
