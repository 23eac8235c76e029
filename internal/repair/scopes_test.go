package repair_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/repair"
	"domicile/internal/testing/apptest"
)

func (r register) scoped(name, fact string, values ...string) {
	r.Do(commands.Invite{UserName: name, Role: "viewer", Grant: commands.Grant{Scope: &map[string][]string{fact: values}}})
}

// scopes lists each account as "name value value".
func (r register) scopes(fact string) []string {
	return r.Strings(`
		SELECT name || ' ' || string_agg(value, ' ' ORDER BY value) FROM accounts, jsonb_array_elements_text(access->'scope'->$1::text) AS value
		GROUP BY name ORDER BY name`, fact)
}

func (r register) widens(request repair.Request, want ...string) {
	r.t.Helper()
	plan, err := r.Repairer.Preview(r.t.Context(), request, repair.Options{})
	apptest.Must(r.t, err)
	equal(r.t, want, plan.Widened)
}

func TestScopesFollowARenamingAUnionAndTheirUndos(t *testing.T) {
	r := open(t)
	for _, department := range []string{"Sales", "IT", "Legal"} {
		r.Send(commands.RegisterPerson{FamilyName: "Quill", Department: department})
	}
	r.scoped("ann", "department", "Sales")
	r.scoped("bo", "department", "Sales", "IT")
	r.scoped("cy", "department", "IT", "Legal")
	r.scoped("di", "department", "Legal")
	before := r.scopes("department")

	r.widens(department("Sales", "IT"), "ann", "cy")
	united := r.run(department("Sales", "IT"), repair.Options{}, counts{Changed: 1})
	afterUnion := []string{"ann IT", "bo IT", "cy IT Legal", "di Legal"}
	equal(t, afterUnion, r.scopes("department"))
	r.widens(repair.Undo{Batch: united})
	undone := r.undo(united, counts{Changed: 1})
	equal(t, before, r.scopes("department"))
	r.widens(repair.Undo{Batch: undone}, "ann", "cy")
	again := r.undo(undone, counts{Changed: 1})
	equal(t, afterUnion, r.scopes("department"))
	r.undo(again, counts{Changed: 1})
	equal(t, before, r.scopes("department"))

	r.widens(department("Sales", "Trade"))
	renamed := r.run(department("Sales", "Trade"), repair.Options{}, counts{Changed: 1})
	equal(t, []string{"ann Trade", "bo IT Trade", "cy IT Legal", "di Legal"}, r.scopes("department"))
	r.scoped("ed", "department", "Trade")
	r.undo(renamed, counts{Changed: 1})
	equal(t, append(before, "ed Sales"), r.scopes("department"))
}

func TestAScopeKeepsThoseWhoKeepAPayrollGroupsFormerName(t *testing.T) {
	r := open(t)
	r.Send(commands.RegisterPerson{FamilyName: "Quill", PayrollGroup: "Wages"})
	stays := r.Send(commands.RegisterPerson{FamilyName: "Moss", PayrollGroup: "Wages"}).Person
	r.scoped("ann", "payroll_group", "Wages")
	rename := repair.Relabel{Fact: "payroll_group", From: "Wages", To: "Hourly"}

	r.run(rename, repair.Options{LeaveOut: []uuid.UUID{stays}}, counts{Changed: 1, Unchanged: 1})
	r.scoped("bo", "payroll_group", "Hourly")
	equal(t, []string{"ann Hourly Wages", "bo Hourly Wages"}, r.scopes("payroll_group"))

	r.run(rename, repair.Options{}, counts{Changed: 1})
	r.scoped("cy", "payroll_group", "wages")
	equal(t, []string{"ann Hourly", "bo Hourly", "cy Hourly"}, r.scopes("payroll_group"))
}
