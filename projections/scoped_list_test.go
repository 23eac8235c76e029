package projections_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestAScopesListHasThoseWhomTheDomainPutsInScope(t *testing.T) {
	a := open(t)
	units := []struct{ department, site string }{{"Sales", "Kiel"}, {"Sales", "Bonn"}, {"Stores", "Kiel"}, {"Law", ""}}
	// From each unit to each other: yesterday, today and tomorrow.
	for i := range 3 * len(units) * len(units) {
		from, to, on := units[i%4], units[i/4%4], today.AddDays(i/16-1)
		saved := a.Send(commands.RegisterPerson{
			Options:    commands.Options{AcceptWarnings: true},
			FamilyName: fmt.Sprint("Name ", i), Department: from.department, Placement: commands.Placement{Site: &from.site}, Address: apptest.Bonn,
		})
		if from != to {
			a.Send(commands.Transfer{Target: apptest.After(saved), Department: &to.department, Placement: commands.Placement{Site: &to.site}, On: on.String()})
		}
	}
	for _, scope := range []string{`{"department": ["Sales"]}`, `{"department": ["Law", "Stores"]}`, `{"department": ["Sales", "Law"], "site": ["Kiel"]}`} {
		var granted account.Access
		apptest.Must(t, json.Unmarshal([]byte(scope), &granted.Scope))
		ctx := access.With(t.Context(), access.Of(uuid.New(), granted, today))
		for days := -2; days <= 2; days++ {
			q := projections.DirectoryQuery{On: today.AddDays(days), Today: today}
			want := slices.DeleteFunc(employees(t, a, q).Items, func(e projections.Entry) bool { return !granted.Scope.Includes(a.Person(e.Person), today) })
			got, err := a.Reader.Addresses(ctx, q)
			apptest.Must(t, err)
			if !slices.Equal(got.Items, want) {
				t.Errorf("%s on %s:\ngot  %v\nwant %v", scope, q.On, got.Items, want)
			}
			checkPaging(t, scope, func(paging projections.Paging) (projections.Page[projections.Entry], error) {
				q.Paging = paging
				list, err := a.Reader.Employees(ctx, q)
				if list.Count != len(want) {
					t.Errorf("%s on %s: counted %d of %d", scope, q.On, list.Count, len(want))
				}
				return list.Page, err
			})
		}
	}
}

func TestTheirResidencesAreOnlyThoseInScopeHoweverTheyAreRead(t *testing.T) {
	a := open(t)
	registerAll(t, a,
		commands.RegisterPerson{FamilyName: "Inside", Department: "Sales", Address: apptest.Bonn},
		commands.RegisterPerson{FamilyName: "Outside", Department: "Law", Address: apptest.Kiel},
	)
	var granted account.Access
	apptest.Must(t, json.Unmarshal([]byte(`{"department": ["Sales"]}`), &granted.Scope))
	ctx := access.With(t.Context(), access.Of(uuid.New(), granted, today))
	const joined = `SELECT city FROM employees_today e JOIN their_residences r ON r.person_id = e.person_id AND true`
	for _, sql := range []string{joined, `SELECT city FROM their_residences`, joined + ` UNION SELECT city FROM their_residences`} {
		var cities []string
		apptest.Must(t, a.Store.Seen().QueryRow(ctx, `SELECT ARRAY(`+sql+`)`).Scan(&cities))
		wantList(t, sql, cities, "Bonn")
	}
}
