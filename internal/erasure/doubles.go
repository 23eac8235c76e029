package erasure

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/platform/search"
)

// doubles finds the retracted registrations of people who are erased, which go with them.
// An import that was undone and repeated leaves one of everybody, with all their values and on no list.
type doubles struct {
	bookmark
	sought search.Phrases[uuid.UUID] // the people's names and numbers
	alike  map[uuid.UUID][]uuid.UUID // for each of them, who was retracted and has had one of those
}

func (d *doubles) expect(histories []domain.History) {
	for _, h := range histories {
		if d.restartFor(h) {
			m := marksOf(h)
			for _, mark := range append(m.fullNames(), m.numbers...) {
				d.sought.Add(mark, h.ID)
			}
		}
	}
}

// catchUp folds nobody, since a large undo retracts very many.
func (d *doubles) catchUp(ctx context.Context, q eventstore.Querier) error {
	if d.alike == nil {
		d.alike = map[uuid.UUID][]uuid.UUID{}
	}
	var (
		retracted    uuid.UUID
		number, name string
	)
	return d.advance(ctx, q, `
		SELECT id, coalesce(data->>'number', data #>> '{numbers, number}', ''), `+nameInEvent+`
		FROM (SELECT DISTINCT stream_id FROM events
		      WHERE stream_kind = 'person' AND type = 'RegistrationRetracted' AND position > $1 AND position <= $2) AS retracted (id),
		LATERAL (SELECT data FROM events WHERE stream_id = id OFFSET 0) AS e
		WHERE data ?| '{number, numbers, name, given_name, family_name}'`,
		[]any{&retracted, &number, &name}, func() {
			for _, m := range append(d.sought.In(number), d.sought.In(name)...) {
				d.alike[m.Value] = including(d.alike[m.Value], retracted)
			}
		})
}

// nameInEvent is SQL for the name that an event gives a person, or corrects theirs to.
const nameInEvent = `concat_ws(' ', data->>'given_name', data->>'family_name', data #>> '{name, given_name}', data #>> '{name, family_name}')`

// of returns the doubles of some people, but none that is under a legal hold or among the people themselves.
func (d *doubles) of(ctx context.Context, q eventstore.Querier, people []domain.History) ([]domain.History, error) {
	d.expect(people)
	if err := d.catchUp(ctx, q); err != nil {
		return nil, err
	}
	resembles := map[uuid.UUID][]marks{}
	for _, h := range people {
		for _, id := range d.alike[h.ID] {
			resembles[id] = append(resembles[id], marksOf(h))
		}
	}
	for _, h := range people {
		delete(resembles, h.ID)
	}
	candidates, err := column[uuid.UUID](ctx, q, `SELECT unnest($1::uuid[]) EXCEPT SELECT person_id FROM holds`, slices.Collect(maps.Keys(resembles)))
	if err != nil {
		return nil, err
	}
	var found []domain.History
	err = inTurn(ctx, q, candidates, func(histories []domain.History) error {
		for _, h := range histories {
			if p := h.Person(); !p.Listed() && p.MergedInto() == uuid.Nil && slices.ContainsFunc(resembles[h.ID], marksOf(h).samePerson) {
				found = append(found, h)
			}
		}
		return nil
	})
	return found, err
}

// each hands over any number of people with their merged records and their doubles, a part at a time.
func (d *doubles) each(ctx context.Context, q eventstore.Querier, people []uuid.UUID, take func([]domain.History) error) error {
	err := inTurn(ctx, q, people, func(histories []domain.History) error {
		merged, err := eventstore.MergedWith(ctx, q, histories...)
		d.expect(append(histories, merged...))
		return err
	})
	if err != nil {
		return err
	}
	return inTurn(ctx, q, people, func(histories []domain.History) error {
		merged, err := eventstore.MergedWith(ctx, q, histories...)
		if err != nil {
			return err
		}
		histories = append(histories, merged...)
		found, err := d.of(ctx, q, histories)
		if err != nil {
			return err
		}
		return take(append(histories, found...))
	})
}
