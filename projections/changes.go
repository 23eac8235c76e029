package projections

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// Change is one event of a person, with the record that gives it its meaning.
type Change struct {
	Person  uuid.UUID
	Version int
	Record  Chronicle
	FoundBy string // as in an [Entry]

	subject *subject
}

// Entry is the event itself.
func (c Change) Entry() domain.Change { return c.Record.Changes[c.Version-1] }

// ChangesQuery selects changes to people, newest first. Empty filters match all.
type ChangesQuery struct {
	Person      uuid.UUID
	Search      string        // words in any of the person's names, their numbers or their e-mail address
	Account     uuid.NullUUID // who made it; the nil id is the command line
	Kind        ChangeKind
	Batch       uuid.UUID
	From, Until time.Time // when it was recorded, both included
	OldestFirst bool
	Paging
	Today civil.Date // whose name [Change.FoundBy] takes as shown
}

// ChangeList is a page of changes.
type ChangeList struct {
	Page[Change]
	Freshness Freshness
}

// Changes reads straight from the log, so it is never behind.
func (r *Reader) Changes(ctx context.Context, cq ChangesQuery) (list ChangeList, err error) {
	selected, q := cq.changes()
	if cq.Kind != "" {
		if err := q.nearestOfTypes(cq.Kind.types(), selected.order, cq.Paging); err != nil {
			return list, err
		}
	}
	list.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) error {
		if list.Page, err = selected.read(ctx, tx, q, cq.Paging); err != nil {
			return err
		}
		if err := addRecords(ctx, tx, list.Items); err != nil {
			return err
		}
		return explainHits(ctx, tx, cq.Search, time.Time{}, list.Items, func(c *Change) hit {
			details := c.Subject().DetailsOn(cq.Today)
			return hit{person: c.Person, shown: shown(details.Name, details.Number), email: details.Email, foundBy: &c.FoundBy}
		})
	})
	return list, err
}

func (cq ChangesQuery) changes() (selection[Change], query) {
	var q query
	q.and(ofPeople)
	if cq.Person != uuid.Nil {
		q.and("stream_id = " + q.arg(cq.Person))
	}
	if strings.TrimSpace(cq.Search) != "" {
		q.ofPeopleFound(cq.Search)
	}
	if cq.Account.Valid {
		q.and(actor + " = " + q.arg(cq.Account.UUID))
	}
	if cq.Batch != uuid.Nil {
		q.and("batch_id = " + q.arg(cq.Batch))
	}
	if !cq.From.IsZero() {
		q.and("position > " + q.positionAt(cq.From.Add(-time.Nanosecond)))
	}
	if !cq.Until.IsZero() {
		q.and("position <= " + q.positionAt(cq.Until))
	}
	return selection[Change]{
		columns: "stream_id, version", from: "events", order: ordering{[]sortKey{{"position", "bigint"}}, !cq.OldestFirst},
		targets: func(c *Change) []any { return []any{&c.Person, &c.Version} },
	}, q
}

// ofPeopleFound keeps the events of the people whom a search finds on any day, those with a retracted registration included.
func (q *query) ofPeopleFound(typed string) {
	const anyone = `stream_id IN (
		SELECT person_id FROM (SELECT person_id, email, search FROM employees UNION ALL SELECT person_id, email, search FROM aliases) e WHERE `
	words := search.Query(typed)
	if len(words) > 0 && words[0].Email == "" {
		q.and(anyone + "search" + q.like(words[0]) + ")") // which the indexes can answer
		if len(words) == 1 {
			return
		}
	}
	q.and(anyone + q.findsPerson(typed, time.Time{}, "e.search") + ")")
}

// The indexes on events are made for these very expressions.
const (
	ofPeople = `stream_kind = 'person'`
	actor    = `coalesce(actor_id, '00000000-0000-0000-0000-000000000000')`
)

// positionAt is SQL for the last position recorded at or before an instant, or 0. Positions are
// gapless and their instants rise, so halving finds it in a few look-ups, and saves need feed no index for it.
func (q *query) positionAt(instant time.Time) string {
	return `(
		WITH RECURSIVE halves (low, high) AS (
			SELECT 0::bigint, coalesce(max(position), 0) + 1 FROM log_outline
			UNION ALL
			SELECT CASE WHEN known THEN middle ELSE low END, CASE WHEN known THEN high ELSE middle END
			FROM halves, LATERAL (
				SELECT position, recorded_at <= ` + q.arg(instant.Truncate(time.Microsecond)) + `
				FROM log_outline WHERE position = (low + high) / 2 LIMIT 1) AS probe (middle, known)
			WHERE high - low > 1
		) SELECT max(low) FROM halves)`
}

// nearestOfTypes narrows a page down to some types. An index is in order only within one type,
// so each gives a page's worth of candidates, and a rare type costs no walk through the log.
func (q *query) nearestOfTypes(types []string, order ordering, paging Paging) error {
	where, backwards := q.where(), paging.Before != ""
	if cursor := cmp.Or(paging.Before, paging.After); cursor != "" {
		values, err := decodeCursor(cursor, 1)
		if err != nil {
			return err
		}
		position, err := strconv.ParseInt(values[0], 10, 64)
		if err != nil {
			return ErrBadCursor
		}
		where += " AND position" + order.beyond(backwards) + q.arg(position)
	}
	candidates := []string{"SELECT 0"}
	for _, name := range types {
		candidates = append(candidates, fmt.Sprintf("(SELECT position FROM events%s AND type = %s ORDER BY %s LIMIT %d)",
			where, q.arg(name), order.sql(backwards), paging.size()+1))
	}
	q.conditions = []string{"position = ANY(ARRAY(" + strings.Join(candidates, " UNION ALL ") + "))"}
	return nil
}

func addRecords(ctx context.Context, tx pgx.Tx, changes []Change) error {
	versions := map[uuid.UUID][]int{}
	for _, c := range changes {
		versions[c.Person] = append(versions[c.Person], c.Version)
	}
	chronicles, err := readChronicles(ctx, tx, slices.Collect(maps.Keys(versions)))
	subjects := make(map[uuid.UUID]*subject, len(chronicles))
	for person, record := range chronicles {
		subjects[person] = newSubject(record.History, versions[person])
	}
	for i, c := range changes {
		changes[i].Record, changes[i].subject = chronicles[c.Person], subjects[c.Person]
	}
	return err
}

// ChangedValue is one of a change's differences. A change that has none is there once, with the zero difference.
type ChangedValue struct {
	Change
	Difference
}

// AllChangedValues is the whole of [Reader.Changes], value by value.
func AllChangedValues(cq ChangesQuery) Listing[ChangedValue] {
	selected, q := cq.changes()
	if cq.Kind != "" {
		q.and("type = ANY(" + q.arg(cq.Kind.types()) + ")")
	}
	changes := selected.all("", q).completed(addRecords)
	return Listing[ChangedValue]{chunks: func(ctx context.Context, tx pgx.Tx, take func([]ChangedValue) error) error {
		return changes.chunks(ctx, tx, func(chunk []Change) error {
			var values []ChangedValue
			for _, c := range chunk {
				differences := c.Differences()
				if len(differences) == 0 {
					differences = []Difference{{}}
				}
				for _, d := range differences {
					values = append(values, ChangedValue{c, d})
				}
			}
			return take(values)
		})
	}}
}
