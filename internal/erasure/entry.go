package erasure

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// entry is an event in a stream that stays, with whose it is.
type entry struct {
	remark  string
	person  *domain.Person // theirs is the record, request, account or hold; nil if it is nobody's
	account string         // the user name, if it is an account's
	held    bool
	own     *clues // to the person, and to the account's holder
}

// entries reads some events by position. It leaves out those of the streams that go as a whole.
func (p *Plan) entries(ctx context.Context, positions []int64) (map[int64]entry, error) {
	var (
		entries  = map[int64]entry{}
		byPerson = map[uuid.UUID][]int64{}
		people   []uuid.UUID

		e        entry
		position int64
		person   uuid.NullUUID
		fullName string
	)
	err := forEach(ctx, p.q, []any{&position, &e.remark, &person, &e.account, &fullName, &e.held}, func() {
		e.own = &clues{}
		e.own.add(fullName, clue{weight: proof})
		entries[position] = e
		if person.Valid {
			people, byPerson[person.UUID] = append(people, person.UUID), append(byPerson[person.UUID], position)
		}
	}, `
		SELECT position, `+remark+`, owner, coalesce(a.name, ''), coalesce(a.full_name, ''), owner IN (SELECT person_id FROM holds) IS TRUE
		FROM events e LEFT JOIN accounts a ON account_id = stream_id,
		LATERAL (SELECT CASE stream_kind WHEN 'person' THEN stream_id WHEN 'account' THEN a.person_id
			ELSE (SELECT (data->>'person')::uuid FROM events WHERE stream_id = e.stream_id AND version = 1) END) AS whose (owner)
		WHERE position = ANY($1) AND stream_id <> ALL($2)`, positions, p.streams())
	if err != nil {
		return nil, fmt.Errorf("read whose some events are: %w", err)
	}
	owners, err := eventstore.Fold(ctx, p.q, eventstore.PersonKind, people, eventstore.Latest)
	for i, h := range owners.Histories {
		m := marksOf(h)
		for _, position := range byPerson[h.ID] {
			e := entries[position]
			e.person = owners.People[i]
			e.own.addPerson(h.ID, m)
			entries[position] = e
		}
	}
	return entries, err
}

// foreign weighs the clues in a text of the entry's, but for those that are part of its owner's own name or number.
func (e entry) foreign(sought *clues, text string) weight {
	own := e.own.in(text)
	return heaviest(slices.DeleteFunc(sought.in(text), func(m mention) bool {
		return slices.ContainsFunc(own, func(o mention) bool {
			if o.Last == m.Last && o.Inflected && !m.Inflected {
				return false // "Peters" is Peters before it is Peter's
			}
			return o.First <= m.First && m.Last <= o.Last
		})
	}))
}
