package eventstore

import (
	"context"
	"math"
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
)

const personKind = "person"

// Latest is the position to read through for everything that is there.
const Latest int64 = math.MaxInt64

// History returns one person's changes, or [ErrNotFound].
func History(ctx context.Context, q Querier, id uuid.UUID) (domain.History, error) {
	histories, err := Histories(ctx, q, []uuid.UUID{id}, Latest)
	if err != nil {
		return domain.History{}, err
	}
	if len(histories) == 0 {
		return domain.History{}, ErrNotFound
	}
	return histories[0], nil
}

// Histories returns these people's changes up to a position and no further, in the order of their ids.
// Whoever had none by then is left out.
func Histories(ctx context.Context, q Querier, ids []uuid.UUID, through int64) ([]domain.History, error) {
	records, err := readRecords(ctx, q, personKind, ids, through)
	if err != nil {
		return nil, err
	}
	var histories []domain.History
	for _, r := range records {
		e, err := personEvents.decode(r)
		if err != nil {
			return nil, err
		}
		if len(histories) == 0 || histories[len(histories)-1].ID != r.Stream {
			histories = append(histories, domain.History{ID: r.Stream})
		}
		h := &histories[len(histories)-1]
		h.Changes = append(h.Changes, domain.Change{
			Version: r.Version, Event: e, Reverses: r.Reverses,
			Position: r.Position, Reason: r.Reason, RecordedAt: r.RecordedAt, RecordedOn: r.RecordedOn,
		})
	}
	return histories, nil
}

// People is [Histories], folded.
func People(ctx context.Context, q Querier, ids []uuid.UUID, through int64) ([]*domain.Person, error) {
	histories, err := Histories(ctx, q, ids, through)
	if err != nil {
		return nil, err
	}
	people := make([]*domain.Person, len(histories))
	for i, h := range histories {
		people[i] = h.Person()
	}
	return people, nil
}

// History returns one person's changes, or [ErrNotFound].
func (s *Store) History(ctx context.Context, id uuid.UUID) (domain.History, error) {
	return History(ctx, s.pool, id)
}

// People loads these people as they are now. Unknown ids are left out.
func (s *Store) People(ctx context.Context, ids []uuid.UUID) ([]*domain.Person, error) {
	return People(ctx, s.pool, ids, Latest)
}

// Save appends the unsaved changes of these people, all or none, and updates the simple lists with them.
//
// A command id is applied once: repeating it returns the first receipt. The refusals are
// [ErrStale], [ErrKeyReused] and [TakenError]; after [ErrUnconfirmed] the outcome is open.
func (s *Store) Save(ctx context.Context, cmd Command, people ...*domain.Person) (Receipt, error) {
	writes := make([]write, len(people))
	for i, p := range people {
		w := write{kind: personKind, stream: p.ID(), claims: personClaims(p), person: p}
		for _, c := range p.Unsaved() {
			r, err := personEvents.encode(c.Version, c.Event)
			if err != nil {
				return Receipt{}, err
			}
			r.Reverses = c.Reverses
			w.records = append(w.records, r)
		}
		writes[i] = w
	}
	return s.append(ctx, cmd, writes)
}

// NumberClaim ignores letter case, because people do when they read a number out.
func NumberClaim(number string) Claim { return Claim{Scope: "number", Value: strings.ToLower(number)} }

func personClaims(p *domain.Person) []Claim {
	if !p.Listed() {
		return nil
	}
	var claims []Claim
	for _, number := range p.Numbers().All() {
		claims = append(claims, NumberClaim(number))
	}
	return claims
}
