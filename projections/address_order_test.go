package projections_test

import (
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func allAddresses(ctx context.Context, t *testing.T, a *apptest.App, q projections.DirectoryQuery) (all []projections.Entry) {
	t.Helper()
	_, err := projections.AllAddresses(q).Each(ctx, a.Reader, func(e projections.Entry, _ projections.Freshness) error {
		all = append(all, e)
		return nil
	})
	apptest.Must(t, err)
	return all
}

func TestAnOrderByAddressGivesTheSamePagesHoweverItFindsThem(t *testing.T) {
	a := open(t)
	crowd(t, a)
	for _, e := range employees(t, a, projections.DirectoryQuery{Paging: projections.Paging{Limit: 2}}).Items {
		a.Send(commands.Protect{Target: commands.Target{Person: e.Person, Version: a.Person(e.Person).Version()}})
	}
	var sales account.Access
	apptest.Must(t, json.Unmarshal([]byte(`{"department": ["Sales", "sales"]}`), &sales.Scope))
	for _, granted := range []account.Access{{Protected: true}, {}, sales} {
		ctx := access.With(t.Context(), access.Of(uuid.New(), granted, today))
		for _, q := range []projections.DirectoryQuery{
			{Sort: projections.ByCity},
			{Sort: projections.ByCity, Descending: true, Country: "AT"},
			{Sort: projections.ByPostalCode},
			{Sort: projections.ByPostalCode, Descending: true},
			{Sort: projections.BySince},
			{Sort: projections.BySince, Descending: true},
		} {
			if q.On = today; granted == sales {
				q.Country = "" // which would leave too few to page
			}
			want := allAddresses(ctx, t, a, q)
			for _, effort := range [][2]int{{8, 1}, {2, 20}, {100, 100}} {
				a.Reader.SetEffort(effort[0], effort[1])
				checkPaging(t, q, func(paging projections.Paging) (projections.Page[projections.Entry], error) {
					q.Paging = paging
					list, err := a.Reader.Addresses(ctx, q)
					if paging.Limit > len(want) && !slices.Equal(list.Items, want) {
						t.Errorf("%+v with effort %v: found %v, want %v", q, effort, list.Items, want)
					}
					return list.Page, err
				})
			}
		}
	}
}

func TestTheAddressListSaysThatThereAreMoreOnlyIfThereAre(t *testing.T) {
	a := open(t)
	crowd(t, a)
	for _, e := range allAddresses(t.Context(), t, a, projections.DirectoryQuery{On: today})[:3] {
		a.Send(commands.EndEmployment{Target: commands.Target{Person: e.Person, Version: a.Person(e.Person).Version()}, On: "2026-01-31"})
	}
	_, err := a.Pool.Exec(t.Context(), `ANALYZE residences`)
	apptest.Must(t, err)
	for _, q := range []projections.DirectoryQuery{{}, {Status: projections.Left}, {Status: projections.All}, {Country: "AT"}, {Department: "Sales"}} {
		q.On, q.Limit = today, 1
		rows := len(allAddresses(t.Context(), t, a, q))
		for limit := 1; limit <= 23; limit++ {
			a.Reader.SetExactCount(limit)
			list, err := a.Reader.Addresses(t.Context(), q)
			apptest.Must(t, err)
			if list.Count != min(rows, limit) || list.CountCut != (rows > limit) {
				t.Errorf("%+v up to %d: counted %d of %d, cut: %t", q, limit, list.Count, rows, list.CountCut)
			}
		}
	}
}

// PostgreSQL then ends a residence within its page, and writes to none of its indexes.
func TestNoIndexHasTheEndOfAResidence(t *testing.T) {
	wantList(t, "indexes", open(t).Strings(`SELECT indexdef FROM pg_indexes WHERE tablename = 'residences' AND indexdef ~ '\m(last_day|until)\M'`))
}
