package erasure

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// marks are what a record has ever said of who someone is. They are kept as by [plain].
type marks struct{ names, numbers, emails, streets []string }

func marksOf(h domain.History) (m marks) {
	note := func(p *domain.Person) {
		for _, name := range p.Names() {
			m.names = including(m.names, plain(name.Value.Given+" "+name.Value.Family))
			m.names = including(m.names, plain(name.Value.Family+" "+name.Value.Given))
		}
		for _, number := range p.Numbers().All() {
			m.numbers = including(m.numbers, plain(number))
		}
		m.emails = including(m.emails, plain(p.Email()))
	}
	for _, before := range h.Steps() {
		note(before)
	}
	note(h.Person())
	for _, trail := range h.Trails() {
		for _, a := range trail.Addresses {
			m.streets = including(m.streets, plain(a.Street))
		}
	}
	return m
}

// samePerson takes no single mark for proof: there are namesakes, a retraction frees the number, and a family shares the rest.
func (m marks) samePerson(other marks) bool {
	name, number := overlap(m.names, other.names), overlap(m.numbers, other.numbers)
	return name && number || (name || number) && (overlap(m.emails, other.emails) || overlap(m.streets, other.streets))
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

// addDoubles erases the retracted registrations of the same people too, unless they are under a legal hold.
// An import that was undone and repeated leaves one of everybody, with all their values and on no list.
func (p *Plan) addDoubles(ctx context.Context) error {
	if len(p.people) == 0 {
		return nil
	}
	// Only those who share a number or a part of a name are folded, since a large undo retracts very many.
	alike, err := column[uuid.UUID](ctx, p.q, `
		WITH spelled AS NOT MATERIALIZED (
			SELECT stream_id, lower(data->>key) AS word FROM events, unnest('{number, given_name, family_name}'::text[]) AS key)
		SELECT DISTINCT stream_id FROM spelled
		WHERE stream_id = ANY(ARRAY(SELECT stream_id FROM events WHERE stream_kind = 'person' AND type = 'RegistrationRetracted'))
		  AND word IN (SELECT word FROM spelled WHERE stream_id = ANY($1) AND word <> '')
		  AND stream_id <> ALL($2) AND stream_id NOT IN (SELECT person_id FROM holds)`, p.people, p.subjects)
	if err != nil || len(alike) == 0 {
		return err
	}
	histories, err := eventstore.Histories(ctx, p.q, slices.Concat(p.people, alike), eventstore.Latest)
	if err != nil {
		return err
	}
	var erased []marks
	for _, h := range histories {
		if slices.Contains(p.people, h.ID) {
			erased = append(erased, marksOf(h))
		}
	}
	for _, h := range histories {
		double := h.Person()
		if double.Listed() || slices.Contains(p.people, h.ID) || !slices.ContainsFunc(erased, marksOf(h).samePerson) {
			continue
		}
		if err := double.Erase(); err != nil {
			return err
		}
		p.Set.People, p.people, p.subjects = append(p.Set.People, double), append(p.people, h.ID), append(p.subjects, h.ID)
	}
	return nil
}
