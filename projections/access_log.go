package projections

import (
	"context"
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/accesslog"
)

// Look is one entry of the access log. That is kept beside the log of events, so no projection writes it.
type Look struct {
	At      time.Time
	Account uuid.UUID // nil for the command line
	Person  uuid.UUID
	What    accesslog.What

	// Joined at reading. A person who is on no list has neither name nor number.
	AccountName string
	Name        domain.Name
	Number      string
}

// AccessLogQuery selects entries, newest first. Empty filters match all.
type AccessLogQuery struct {
	Person  uuid.UUID     // with the records that were merged into theirs
	Account uuid.NullUUID // the nil id is the command line
	What    accesslog.What
	Today   civil.Date
	Paging
}

func (a AccessLogQuery) looks() (selection[Look], query) {
	var q query
	if a.Person != uuid.Nil {
		q.and(`l.person_id = ANY(ARRAY(
			WITH RECURSIVE records (id) AS (SELECT ` + q.arg(a.Person) + `::uuid UNION SELECT person_id FROM unlisted_people JOIN records ON merged_into = id)
			TABLE records))`)
	}
	if a.Account.UUID != uuid.Nil {
		q.and("l.actor_id = " + q.arg(a.Account.UUID))
	} else if a.Account.Valid {
		q.and("l.actor_id IS NULL")
	}
	q.filter("l.what", string(a.What))
	return selection[Look]{
		columns: "l.at, l.actor_id, l.person_id, l.what, " + actorName("l") + ", coalesce(e.given_name, ''), coalesce(e.family_name, ''), coalesce(e.number, '')",
		targets: func(l *Look) []any {
			return []any{&l.At, &l.Account, &l.Person, &l.What, &l.AccountName, &l.Name.Given, &l.Name.Family, &l.Number}
		},
		from: `(SELECT at, entry_id, account_id AS actor_id, person_id, what, position FROM access_log) l
			LEFT JOIN employees e ON e.person_id = l.person_id AND ` + holds("e", literal(a.Today)),
		order: ordering{[]sortKey{{"l.at", "timestamptz"}, {"l.entry_id", "uuid"}}, true},
	}, q
}

// AccessLog reads a page of who looked at whom.
func (r *Reader) AccessLog(ctx context.Context, a AccessLogQuery) (page Page[Look], fresh Freshness, err error) {
	looks, q := a.looks()
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		page, err = looks.read(ctx, tx, q, a.Paging)
		return err
	})
	return page, fresh, err
}

// AllLooks is the whole of [Reader.AccessLog].
func AllLooks(a AccessLogQuery) Listing[Look] {
	looks, q := a.looks()
	return looks.all("", q)
}

// readLooksAt says when a person was looked at, oldest first. By whom is the data of those who looked, and is left out.
func readLooksAt(ctx context.Context, tx pgx.Tx, person uuid.UUID, today civil.Date) ([]Look, error) {
	looks, q := AccessLogQuery{Person: person, Today: today}.looks()
	page, err := looks.read(ctx, tx, q, unpaged)
	for i, l := range page.Items {
		page.Items[i] = Look{At: l.At, Person: l.Person, What: l.What}
	}
	slices.Reverse(page.Items)
	return page.Items, err
}
