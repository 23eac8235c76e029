package projections_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// sights are what three senders see of the same people.
type sights struct{ all, unprotected, sales context.Context }

// commuters has five people who begin in Bonn. Of those who move to Kiel, the one with the protection makes it the most frequent route.
func commuters(t *testing.T, a *apptest.App) sights {
	t.Helper()
	hire := func(department string) commands.Receipt {
		return a.Send(commands.RegisterPerson{
			Options: commands.Options{AcceptWarnings: true}, FamilyName: "Brandt", Department: department, Address: apptest.Bonn,
		})
	}
	a.Move(hire("Sales"), apptest.Kiel, "2025-03-01")
	a.Move(hire("Stores"), apptest.Kiel, "2026-09-01")
	a.Send(commands.Protect{Target: apptest.After(a.Move(a.Move(hire("Sales"), apptest.Kiel, "2025-03-02"), apptest.Ulm, "2026-10-01"))})
	a.Move(hire("Sales"), apptest.Graz, "2025-12-31")
	a.Send(commands.EndEmployment{Target: apptest.After(a.Move(hire("Stores"), apptest.Graz, "2026-01-01")), On: "2026-06-30"})
	a.CatchUp()

	var sales account.Scope
	apptest.Must(t, sales.UnmarshalJSON([]byte(`{"department": ["Sales"]}`)))
	with := func(granted account.Access) context.Context {
		return access.With(t.Context(), access.Of(uuid.New(), granted, today))
	}
	return sights{t.Context(), with(account.Access{}), with(account.Access{Scope: sales})}
}

func TestTheHeadcountOfAnyDayCountsWhomTheSenderSees(t *testing.T) {
	a := open(t)
	see := commuters(t, a)
	for i, c := range []struct {
		sight context.Context
		on    string
		want  []string
	}{
		{see.all, "2025-02-28", []string{"Bonn 5"}},
		{see.all, "2025-03-01", []string{"Bonn 4", "Kiel 1"}},
		{see.all, "2026-06-30", []string{"Graz 2", "Kiel 2", "Bonn 1"}},
		{see.all, "2026-07-01", []string{"Kiel 2", "Bonn 1", "Graz 1"}},
		{see.all, "2026-09-30", []string{"Kiel 3", "Graz 1"}},
		{see.all, "9999-12-31", []string{"Kiel 2", "Graz 1", "Ulm 1"}},
		{see.unprotected, "2026-06-30", []string{"Graz 2", "Bonn 1", "Kiel 1"}},
		{see.unprotected, "2026-10-01", []string{"Kiel 2", "Graz 1"}},
		{see.sales, "2025-03-02", []string{"Bonn 1", "Kiel 1"}},
		{see.sales, "2026-10-01", []string{"Graz 1", "Kiel 1"}},
	} {
		report, err := a.Reader.Headcount(c.sight, projections.HeadcountQuery{On: apptest.Day(c.on)})
		apptest.Must(t, err)
		var got []string
		for _, city := range report.Cities.Items {
			got = append(got, fmt.Sprint(city.City, " ", city.People))
		}
		wantList(t, fmt.Sprint("case ", i, " on ", c.on), got, c.want...)
	}
}

func TestTheRoutesOfAnyPeriodCountWhomTheSenderSees(t *testing.T) {
	a := open(t)
	see := commuters(t, a)
	during := func(first, last string) domain.Period {
		return domain.Period{First: apptest.Day(first), Last: apptest.Day(last)}
	}
	for i, c := range []struct {
		sight   context.Context
		period  domain.Period
		country string
		want    []string
	}{
		{see.all, domain.Always(), "", []string{"Bonn Kiel 3", "Bonn Graz 2", "Kiel Ulm 1"}},
		{see.all, domain.Always(), "AT", []string{"Bonn Graz 2"}},
		{see.all, during("2025-03-01", "2025-12-31"), "", []string{"Bonn Kiel 2", "Bonn Graz 1"}},
		{see.all, during("2025-03-02", "2026-01-01"), "", []string{"Bonn Graz 2", "Bonn Kiel 1"}},
		{see.all, during("2026-01-01", "9999-12-31"), "AT", []string{"Bonn Graz 1"}},
		{see.unprotected, domain.Always(), "", []string{"Bonn Graz 2", "Bonn Kiel 2"}},
		{see.unprotected, during("2025-03-02", "2026-12-31"), "", []string{"Bonn Graz 2", "Bonn Kiel 1"}},
		{see.sales, domain.Always(), "", []string{"Bonn Graz 1", "Bonn Kiel 1"}},
		{see.sales, during("2025-03-02", "2026-12-31"), "", []string{"Bonn Graz 1"}},
	} {
		var got []string
		counted, listed := 0, 0
		q := projections.RelocationsQuery{Period: c.period, Country: c.country, Paging: projections.Paging{Limit: 1}}
		for more := true; more; more = q.After != "" {
			report, err := a.Reader.Relocations(c.sight, q)
			apptest.Must(t, err)
			for _, route := range report.Routes.Items {
				got, listed = append(got, fmt.Sprint(route.From.City, " ", route.To.City, " ", route.Moves)), listed+route.Moves
			}
			q.After, counted = report.Routes.Next, report.Moves
		}
		wantList(t, fmt.Sprint("case ", i), got, c.want...)
		if counted != listed {
			t.Errorf("case %d counts %d moves, but lists %d", i, counted, listed)
		}
	}
}

func TestAMoveChangesSixTotalsAndLeavesNoneOfZero(t *testing.T) {
	a := open(t)
	totals := func() (lines []string) {
		a.CatchUp()
		for _, report := range []string{"moves", "relocations", "headcount", "data_quality"} {
			lines = append(lines, a.Strings(`SELECT line::text FROM `+report+`_totals line`)...)
		}
		return lines
	}
	ada := a.Register("Ada", "Brandt", apptest.Bonn)
	wantList(t, "before", totals(), "(DE,Bonn,1)", "(place,DE,53111,bonn,Bonn,1)")
	a.Move(ada, apptest.Kiel, "2026-03-15")
	wantList(t, "after", totals(), "(2026-03-01,move,DE,1)", "(DE,Bonn,DE,Kiel,1)", "(DE,Kiel,1)", "(place,DE,24103,kiel,Kiel,1)")
}
