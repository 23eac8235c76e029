package projections

import (
	"context"
	"fmt"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/picklist"
)

// PickValue is a department, a payroll group or the like, with the people who have it.
type PickValue struct {
	Fact, Value string
	People      int      // who have it today and have not left
	Others      int      // who had it, are going to have it, or have left with it
	NowCalled   string   // the payroll group that it is a former name of, or empty
	FormerNames []string // of a payroll group
}

// PickListsQuery selects the values of the pick-lists, fact by fact and then by name.
type PickListsQuery struct {
	Fact  string // empty for all
	Today civil.Date
	Paging
}

func (pq PickListsQuery) selection() (selection[PickValue], query) {
	var (
		q     query
		lists []string
	)
	for place, fact := range picklist.Facts() {
		lists = append(lists, fmt.Sprintf(`
			SELECT %[1]d AS place, '%[2]s' AS fact, value, count(*) FILTER (WHERE today) AS people, count(*) FILTER (WHERE NOT today) AS others
			FROM (SELECT %[2]s AS value, bool_or(%[3]s AND NOT has_left) AS today FROM employees e WHERE %[2]s > '' GROUP BY 1, person_id) had
			GROUP BY value`, place, fact.Name, holds("e", literal(pq.Today))))
	}
	q.filter("fact", pq.Fact)
	return selection[PickValue]{
		columns: "fact, value, people, others",
		targets: func(v *PickValue) []any { return []any{&v.Fact, &v.Value, &v.People, &v.Others} },
		from:    "(" + strings.Join(lists, " UNION ALL ") + ") lists",
		order:   ordering{keys: []sortKey{{"place", "integer"}, text("value")}},
	}, q
}

func addAliases(ctx context.Context, tx pgx.Tx, values []PickValue) error {
	ledger, err := eventstore.Handovers(ctx, tx)
	if err != nil {
		return err
	}
	for _, former := range ledger.FormerNames() {
		for i, v := range values {
			switch fact, _ := picklist.Fact(v.Fact); {
			case !picklist.IsGroup(fact):
			case v.Value == former:
				values[i].NowCalled = ledger.Name(former)
			case v.Value == ledger.Name(former):
				values[i].FormerNames = append(values[i].FormerNames, former)
			}
		}
	}
	return nil
}

// PickLists reads a page of the values.
func (r *Reader) PickLists(ctx context.Context, pq PickListsQuery) (page Page[PickValue], fresh Freshness, err error) {
	values, q := pq.selection()
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		if page, err = values.read(ctx, tx, q, pq.Paging); err != nil {
			return err
		}
		return addAliases(ctx, tx, page.Items)
	})
	return page, fresh, err
}

// AllPickValues is the whole of [Reader.PickLists].
func AllPickValues(pq PickListsQuery) Listing[PickValue] {
	values, q := pq.selection()
	return values.all("", q).completed(addAliases)
}
