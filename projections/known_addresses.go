package projections

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"domicile/domain"
	"domicile/internal/project"
)

var knownAddresses = catalog.Report(project.Projection{
	Name: "known-addresses", Table: "known_addresses", Key: "known_from, first_day", Rows: perHistory(knownRows), Version: 2,
})

// listed is what the address list says of a person for a period.
type listed struct {
	employeeRow
	dwelling
	career
}

type knownRow struct {
	listed
	KnownFrom  time.Time          `json:"known_from"`
	KnownUntil pgtype.Timestamptz `json:"known_until"`
}

// knownRows follows a person event by event. A row lasts for as long as the list would
// have said the same, so an event adds rows only for the periods that it changes.
func knownRows(h domain.History) []knownRow {
	var rows []knownRow
	standing := map[listed]int{} // their places in rows
	for e := range h.Effects(0) {
		if e.After.Erased() {
			return nil
		}
		ended := map[listed]bool{}
		for _, l := range listedPeriods(e.Before) {
			ended[l] = true
		}
		for _, l := range listedPeriods(e.After) {
			if !ended[l] {
				row := knownRow{l, e.RecordedAt, pgtype.Timestamptz{InfinityModifier: pgtype.Infinity, Valid: true}}
				row.Search += l.words()
				standing[l], rows = len(rows), append(rows, row)
			}
			delete(ended, l)
		}
		for l := range ended {
			rows[standing[l]].KnownUntil = pgtype.Timestamptz{Time: e.RecordedAt, Valid: true}
			delete(standing, l)
		}
	}
	return rows
}

// listedPeriods joins the person's rows of the two simple lists, so that one index can page through them.
func listedPeriods(p *domain.Person) (periods []listed) {
	if !p.Listed() {
		return nil
	}
	phases, career := employeeRows(p), careerOf(p)
	for _, r := range p.Timeline() {
		for _, w := range r.Wordings {
			for _, phase := range phases {
				if both, ok := w.Period.Overlap(domain.Period{First: phase.FirstDay, Last: phase.LastDay}); ok {
					phase.span = spanOf(p, both)
					periods = append(periods, listed{phase, dwellingOf(r, w), career})
				}
			}
		}
	}
	return periods
}

// knownEntries is [DirectoryQuery.entries] for an instant.
func (d DirectoryQuery) knownEntries() entries {
	var q query
	at := q.arg(d.KnownAt.Truncate(time.Microsecond))
	q.and("e.known_from <= " + at + " AND e.known_until > " + at)
	d.narrow(&q, q.day(d.On))
	q.and(q.findsPerson(d.Search, d.KnownAt, "e.search"))
	// What has been erased is hidden at once, and not only when the worker has deleted it.
	pending := ` FROM events WHERE position > (SELECT position FROM checkpoints WHERE name = '` + knownAddresses.Name + `') AND type = `
	q.and(`e.person_id NOT IN (SELECT stream_id` + pending + `'PersonErased')`)
	q.and(`(e.person_id, e.residence_id) NOT IN (SELECT stream_id, (data->>'residence')::uuid` + pending + `'AddressRedacted' AND data IS NOT NULL)`)
	return entries{d, q, knownAddresses.Table, knownAddresses.Table, "", []string{knownAddresses.Table}}
}

// KnownChoices returns the values that anyone with an address was ever known to have, corrected ones included.
func (r *Reader) KnownChoices(ctx context.Context) (Choices, error) {
	return r.choices(ctx, knownAddresses.Table, knownAddresses.Table)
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
