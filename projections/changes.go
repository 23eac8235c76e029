package projections

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// Change is one event of a person, with the record that gives it its meaning.
type Change struct {
	Person  uuid.UUID
	Version int
	Record  Chronicle
}

// ChangesQuery selects changes to people, in the order of the log.
type ChangesQuery struct {
	Batch uuid.UUID
	Paging
}

// ChangeList is a page of changes.
type ChangeList struct {
	Page[Change]
	Freshness Freshness
}

// Changes reads straight from the log, so it is never behind.
func (r *Reader) Changes(ctx context.Context, cq ChangesQuery) (list ChangeList, err error) {
	var q query
	q.filter("stream_kind", string(eventstore.PersonKind))
	q.and("batch_id = " + q.arg(cq.Batch))
	selected := selection[Change]{
		columns: "stream_id, version", from: "events", order: ordering{keys: []sortKey{{"position", "bigint"}}},
		targets: func(c *Change) []any { return []any{&c.Person, &c.Version} },
	}
	list.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) error {
		if list.Page, err = selected.read(ctx, tx, q, cq.Paging); err != nil {
			return err
		}
		var people []uuid.UUID
		for _, c := range list.Items {
			people = append(people, c.Person)
		}
		chronicles, err := readChronicles(ctx, tx, people)
		for i, c := range list.Items {
			list.Items[i].Record = chronicles[c.Person]
		}
		return err
	})
	return list, err
}
