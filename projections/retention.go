package projections

import (
	"context"
	"maps"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/retention"
	"domicile/internal/eventstore"
)

// RetentionQuery selects the leavers whose retention period has run out, those who left first at the top.
type RetentionQuery struct {
	Today    civil.Date
	Held     bool // instead, everyone under a legal hold
	Erasable bool // only those who are under no hold
	Paging
}

// Leaver is a row of the retention list.
type Leaver struct {
	Person     uuid.UUID
	Version    int
	Number     string
	Name       domain.Name
	Department string
	LeftOn     civil.Date // zero for someone under a hold who has not left
	Held       bool
	Retracted  bool // their registration is; only someone under a hold is listed then
}

// RetentionList is a page of the retention list.
type RetentionList struct {
	Page[Leaver]
	Period    retention.Period
	Clearing  bool // an erasure is not complete yet
	Freshness Freshness
}

var selectLeavers = selection[Leaver]{
	columns: `e.person_id, (SELECT max(version) FROM events WHERE stream_id = e.person_id),
		e.number, e.given_name, e.family_name, e.department, e.left_on, h.hold_id IS NOT NULL`,
	targets: func(l *Leaver) []any {
		return []any{&l.Person, &l.Version, &l.Number, &l.Name.Given, &l.Name.Family, &l.Department, (*optionalDay)(&l.LeftOn), &l.Held}
	},
	from:  "employees e LEFT JOIN holds h USING (person_id)",
	order: ordering{keys: append([]sortKey{byLeaving}, byName...)},
}

// selectHeld begins at the holds, since the list of employees lacks anyone whose registration is retracted.
var selectHeld = selection[Leaver]{
	columns: `person_id, (SELECT max(version) FROM events WHERE stream_id = h.person_id), coalesce(e.number, ''),
		coalesce(e.given_name, ''), coalesce(e.family_name, ''), coalesce(e.department, ''), e.left_on, true`,
	targets: selectLeavers.targets,
	from:    "holds h LEFT JOIN (SELECT * FROM employees WHERE last_day = '9999-12-31') e USING (person_id)",
	order:   ordering{keys: []sortKey{byLeaving, text("coalesce(e.sort_name, '')"), text("coalesce(e.given_name, '')"), {"person_id", "uuid"}}},
}

var byLeaving = sortKey{"coalesce(e.left_on, '9999-12-31')", "date"}

// fillRetracted reads from the log what no list has.
func fillRetracted(ctx context.Context, tx pgx.Tx, items []Leaver) error {
	unlisted := map[uuid.UUID]*Leaver{}
	for i, l := range items {
		if l.Number == "" {
			unlisted[l.Person] = &items[i]
		}
	}
	folded, err := eventstore.Fold(ctx, tx, eventstore.PersonKind, slices.Collect(maps.Keys(unlisted)), eventstore.Latest)
	for _, p := range folded.People {
		l, last := unlisted[p.ID()], p.DetailsOn(domain.Always().Last)
		l.Number, l.Name, l.Department, l.Retracted = last.Number, last.Name, last.Assignment.Department, !p.Listed()
	}
	return err
}

func (rq RetentionQuery) selection() selection[Leaver] {
	if rq.Held {
		return selectHeld
	}
	return selectLeavers
}

func (rq RetentionQuery) conditions(ctx context.Context, tx pgx.Tx) (q query, _ retention.Period, _ error) {
	policy, err := eventstore.Policy(ctx, tx)
	if err != nil {
		return q, 0, err
	}
	switch {
	case rq.Held:
	case policy.Period() == 0:
		q.and("false")
	default:
		// The last phase counts, so that a planned rehire keeps them.
		q.and(holds("e", q.day(domain.Always().Last)))
		q.and("e.left_on < " + q.day(policy.Period().KeptFrom(rq.Today)))
	}
	if rq.Erasable {
		q.and("h.hold_id IS NULL")
	}
	return q, policy.Period(), nil
}

// Retention reads the retention list.
func (r *Reader) Retention(ctx context.Context, rq RetentionQuery) (list RetentionList, err error) {
	list.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) (err error) {
		var q query
		if q, list.Period, err = rq.conditions(ctx, tx); err != nil {
			return err
		}
		if list.Page, err = rq.selection().read(ctx, tx, q, rq.Paging); err != nil {
			return err
		}
		if err := fillRetracted(ctx, tx, list.Items); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM events WHERE `+erases+` AND position > `+cleared+`)`, catalog.Checkpoints()).Scan(&list.Clearing)
	})
	return list, err
}

// AllLeavers is the whole of [Reader.Retention].
func AllLeavers(rq RetentionQuery) Listing[Leaver] {
	return Listing[Leaver]{chunks: func(ctx context.Context, tx pgx.Tx, take func([]Leaver) error) error {
		q, _, err := rq.conditions(ctx, tx)
		if err != nil {
			return err
		}
		return rq.selection().all("", q).completed(fillRetracted).chunks(ctx, tx, take)
	}}
}
