package projections

import (
	"context"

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
	order: ordering{keys: append([]sortKey{{"coalesce(e.left_on, '9999-12-31')", "date"}}, byName...)},
}

func (rq RetentionQuery) conditions(ctx context.Context, tx pgx.Tx) (q query, _ retention.Period, _ error) {
	policy, err := eventstore.Policy(ctx, tx)
	if err != nil {
		return q, 0, err
	}
	// The last phase counts, so that a planned rehire keeps them.
	q.and(holds("e", q.day(domain.Always().Last)))
	switch {
	case rq.Held:
		q.and("h.hold_id IS NOT NULL")
	case policy.Period() == 0:
		q.and("false")
	default:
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
		if list.Page, err = selectLeavers.read(ctx, tx, q, rq.Paging); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM events WHERE `+erases+` AND position > `+cleared+`)`, clearers()).Scan(&list.Clearing)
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
		return selectLeavers.all("", q).chunks(ctx, tx, take)
	}}
}
