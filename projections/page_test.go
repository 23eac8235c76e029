package projections_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// crowd has ties in every column, and values that differ only in what a dictionary overlooks.
func crowd(t *testing.T, a *apptest.App) {
	t.Helper()
	family := []string{"Müller", "Muller", "müller", "O'Neill", "ONeill", `"Q\`, "Müller"}
	cities := []string{"Bad Ems", "Bad-Ems", "bad ems", "Åre", "Kiel"}
	var steps []commands.Step
	for i := range 23 {
		p := commands.RegisterPerson{
			Number: fmt.Sprintf("%0*d", 1+i%2*2, i/2), GivenName: []string{"Ada", ""}[i%2], FamilyName: family[i%7],
			Department: []string{"", "Sales", "sales"}[i%3], Email: []string{"", "odd"}[i%2],
		}
		if i%6 == 0 {
			steps = append(steps, commands.Step{p})
			continue
		}
		p.Address = commands.Address{Street: "Weg 1", PostalCode: []string{"", "8010", "01067"}[i%3], City: cities[i%4], Country: "DE"}
		p.Since = []string{"", "2020-01-01"}[i%2]
		to := commands.Address{Street: "Weg 2", City: cities[i%5], Country: "AT"}
		steps = append(steps, commands.Step{p, commands.MovePerson{Address: to, On: []string{"2025-01-01", "2027-01-01"}[i/12]}})
	}
	_, err := a.Commands.SendAll(t.Context(), commands.Options{AcceptWarnings: true}, steps)
	apptest.Must(t, err)
	a.CatchUp()
}

// checkPaging walks to the last page and back to the first.
func checkPaging[T comparable](t *testing.T, of any, read func(projections.Paging) (projections.Page[T], error)) {
	t.Helper()
	const limit = 3
	get := func(paging projections.Paging) projections.Page[T] {
		page, err := read(paging)
		apptest.Must(t, err)
		return page
	}
	all := get(projections.Paging{Limit: 1000}).Items
	if len(all) <= 2*limit {
		t.Fatalf("%+v: %d rows are too few to page", of, len(all))
	}
	want := slices.Collect(slices.Chunk(all, limit))
	check := func(page projections.Page[T], i int) {
		if !slices.Equal(page.Items, want[i]) || (page.Previous == "") != (i == 0) || (page.Next == "") != (i == len(want)-1) {
			t.Fatalf("%+v: page %d is %+v, want %+v", of, i+1, page, want[i])
		}
	}

	var page projections.Page[T]
	for i := range want {
		page = get(projections.Paging{After: page.Next, Limit: limit})
		check(page, i)
	}
	for i := len(want) - 2; i >= 0; i-- {
		page = get(projections.Paging{Before: page.Previous, Limit: limit})
		check(page, i)
	}
}

func TestPagesForwardsAndBackwardsEqualTheWholeList(t *testing.T) {
	a, ctx := open(t), t.Context()
	crowd(t, a)

	for _, sort := range []projections.Sort{
		projections.ByName, projections.ByNumber, projections.ByDepartment, projections.ByPostalCode, projections.ByCity, projections.BySince,
	} {
		for _, descending := range []bool{false, true} {
			q := projections.DirectoryQuery{On: today, Sort: sort, Descending: descending}
			checkPaging(t, q, func(paging projections.Paging) (projections.Page[projections.Entry], error) {
				q.Paging = paging
				list, err := a.Reader.Employees(ctx, q)
				if list.Count != 23 {
					t.Errorf("%+v: counted %d", q, list.Count)
				}
				return list.Page, err
			})
		}
	}
	checkPaging(t, "addresses", func(paging projections.Paging) (projections.Page[projections.Entry], error) {
		list, err := a.Reader.Addresses(ctx, projections.DirectoryQuery{On: today, Search: "weg ems", Paging: paging})
		return list.Page, err
	})
	checkPaging(t, "headcount", func(paging projections.Paging) (projections.Page[projections.Residents], error) {
		report, err := a.Reader.Headcount(ctx, projections.HeadcountQuery{On: today, Paging: paging})
		return report.Cities, err
	})
	checkPaging(t, "relocations", func(paging projections.Paging) (projections.Page[projections.Route], error) {
		report, err := a.Reader.Relocations(ctx, projections.RelocationsQuery{Period: domain.Always(), Paging: paging})
		return report.Routes, err
	})
	checkPaging(t, "data quality", func(paging projections.Paging) (projections.Page[projections.Finding], error) {
		report, err := a.Reader.DataQuality(ctx, projections.DataQualityQuery{Today: today, Paging: paging})
		return report.Findings, err
	})
}

func TestChangesBetweenPagesNeitherRepeatNorHideOthers(t *testing.T) {
	a := open(t)
	a.Register("", "Brandt", apptest.Bonn)
	last := a.Register("", "Celik", apptest.Bonn)
	a.Register("", "Dahl", apptest.Bonn)
	first := employees(t, a, projections.DirectoryQuery{Paging: projections.Paging{Limit: 2}})

	a.Register("", "Adler", apptest.Bonn)
	a.Register("", "Arndt", apptest.Bonn)
	a.Send(commands.RetractRegistration{Target: apptest.After(last)})

	wantList(t, "next page", names(employees(t, a, projections.DirectoryQuery{Paging: projections.Paging{After: first.Next}})), "Dahl")
}

func TestBadCursorsAreNamedAsSuch(t *testing.T) {
	a := open(t)
	const id = `"00000000-0000-0000-0000-000000000000"`
	cursors := []string{"not base64!"}
	for _, content := range []string{
		`nonsense`, `null`, `[]`, `[1,2,3,4]`, `["a","b",` + id + `]`,
		`["2026-01-01","a","b","no id"]`, `["no day","a","b",` + id + `]`, `["2026-01-01","\u0000","b",` + id + `]`,
	} {
		cursors = append(cursors, base64.RawURLEncoding.EncodeToString([]byte(content)))
	}
	a.Register("", "Brandt", apptest.Bonn)

	for _, cursor := range cursors {
		for _, paging := range []projections.Paging{{After: cursor}, {Before: cursor}} {
			q := projections.DirectoryQuery{On: today, Sort: projections.BySince, Paging: paging}
			if _, err := a.Reader.Employees(t.Context(), q); !errors.Is(err, projections.ErrBadCursor) {
				t.Errorf("employees, %+v: got %v", paging, err)
			}
			if _, err := a.Reader.Addresses(t.Context(), q); !errors.Is(err, projections.ErrBadCursor) {
				t.Errorf("addresses, %+v: got %v", paging, err)
			}
		}
	}
}

func TestANegativeLimitMeansTheDefault(t *testing.T) {
	a := open(t)
	a.Register("", "Brandt", apptest.Bonn)
	wantList(t, "limit -1", names(employees(t, a, projections.DirectoryQuery{Paging: projections.Paging{Limit: -1}})), "Brandt")
}
