package projections

import (
	"context"
	"fmt"
	"strings"
	"time"

	"domicile/domain"
)

// unreported is the FROM and WHERE for the events that the past has yet to take in.
// The upper bound leaves none out. It tells the planner that they are few.
var unreported = ` FROM events WHERE position > (SELECT position FROM checkpoints WHERE name = '` + knownAddresses.Name + `')
	AND position <= (SELECT max(position) FROM log_outline)`

// knownEntries is [DirectoryQuery.entries] for an instant.
func (d DirectoryQuery) knownEntries() entries {
	var q query
	at, on := q.arg(d.KnownAt.Truncate(time.Microsecond)), q.day(d.On)
	q.and(wasKnown("e", at))
	d.narrow(&q, on)
	q.and(q.findsPerson(d.Search, d.KnownAt, "e.search", "r.search"))
	// What has been erased is hidden at once, and not only when the worker has deleted it.
	q.and(notAmongFew(`e.person_id`, `SELECT stream_id`+unreported+` AND type = 'PersonErased'`))
	q.and(notAmongFew(`(r.person_id, r.residence_id)`,
		`SELECT stream_id, (data->>'residence')::uuid`+unreported+` AND type = 'AddressRedacted' AND data IS NOT NULL`))
	join := "JOIN " + addressesAsKnown(on, at) + " r ON r.person_id = e.person_id"
	return entries{d, q, knownPeople.Table, knownPeople.Table, join, knownWords}
}

// notAmongFew is NOT IN. Of that the planner would expect half the rows to fail, and so would rather sort all than walk an index.
func notAmongFew(value, few string) string {
	return "nullif(" + value + " IN (" + few + "), true) IS NOT NULL"
}

// wasKnown is the condition for the rows of a table that were known at an instant.
func wasKnown(table, at string) string {
	return fmt.Sprintf(`%[1]s.known_from <= %[2]s AND (%[1]s.known_until IS NULL OR %[1]s.known_until > %[2]s)`, table, at)
}

// addressesAsKnown is a subquery for each person's address on a day, with no end that was learned after the instant.
func addressesAsKnown(on, at string) string {
	var parts []string
	for _, part := range domain.AddressParts() {
		parts = append(parts, part.Name)
	}
	return fmt.Sprintf(`(
		SELECT person_id, residence_id, search, %[1]s, since, CASE WHEN open_until > %[3]s THEN NULL ELSE until END AS until
		FROM known_addresses a WHERE %[4]s AND first_day <= %[2]s AND (last_day >= %[2]s OR open_until > %[3]s))`,
		strings.Join(parts, ", "), on, at, wasKnown("a", at))
}

// knownWords are the rows through which a word leads to everyone who was known to have it. A row that stands has its
// words in a simple list, whose index serves for both, unless its person has changed since the report's checkpoint.
var knownWords = func() []string {
	// An address may have been known without its end.
	endless := func(rows string) string {
		return "(SELECT person_id, search, first_day, " + literal(domain.Always().Last) + " AS last_day FROM " + rows + ")"
	}
	const superseded = " WHERE known_until IS NOT NULL"
	changed := " WHERE person_id = ANY(ARRAY(SELECT stream_id" + unreported + "))"
	return []string{
		employees.Table, "(SELECT * FROM known_people" + superseded + ")", "(SELECT * FROM known_people" + changed + ")",
		endless(residences.Table), endless(knownAddresses.Table + superseded), endless(knownAddresses.Table + changed),
	}
}()

// KnownChoices returns the values that anyone was ever known to have, corrected ones included.
func (r *Reader) KnownChoices(ctx context.Context) (Choices, error) {
	return r.choices(ctx, knownPeople.Table, knownAddresses.Table)
}

// cutAt is the freshness of rows that leave out what was recorded after an instant. The zero instant leaves nothing out.
// Once the source has reached the instant, nothing later can be missing from them.
func (f Freshness) cutAt(instant time.Time) Freshness {
	if instant.IsZero() {
		return f
	}
	if instant = instant.Truncate(time.Microsecond); instant.After(f.UpTo) {
		f.last = time.Time{} // a view of an instant is stamped with a time alone, not with the latest change
		return f
	}
	return Freshness{UpTo: instant, Position: f.Position, Final: true, Gaps: f.Gaps}
}
