package commands_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func within(fact string, values ...string) commands.Grant {
	return commands.Grant{Scope: &map[string][]string{fact: values}}
}

func allow(rights ...string) commands.Grant { return commands.Grant{Allow: &rights} }
func deny(rights ...string) commands.Grant  { return commands.Grant{Deny: &rights} }

func wantJSON(t *testing.T, value any, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	if err != nil || string(got) != want {
		t.Errorf("got %s, error %v, want %s", got, err, want)
	}
}

func wantAccess(t *testing.T, a *apptest.App, id uuid.UUID, want string) {
	t.Helper()
	user, err := a.Vault.Authenticate(t.Context(), auth.Session, a.Session(id), true)
	apptest.Must(t, err)
	wantJSON(t, user.Access, want)
}

func TestAccessIsGivenAndChangedPieceByPiece(t *testing.T) {
	a := apptest.Open(t)
	for _, department := range []string{"Sales, North", "Legal"} {
		a.Send(commands.RegisterPerson{FamilyName: "Quill", Department: department})
	}
	grant := within("department", " sales,north", "Legl")
	grant.Deny = &[]string{"Export"}
	kim := a.Do(commands.Invite{UserName: "kim", Role: "editor", Grant: grant})
	wantProblems(t, kim.Notices, "scope.department value.respelled?", "scope.department scope.nobody_near?")
	wantAccess(t, a, kim.ID, `{"scope":{"department":["Legl","Sales, North"]},"no_export":true}`)

	change := func(g commands.Grant) commands.ChangeAccess {
		return commands.ChangeAccess{AccountTarget: the(kim.ID), Grant: g}
	}
	a.Do(change(within("department", "Legal", "Sales, North")))
	wantJSON(t, a.Strings(`SELECT data::text FROM events ORDER BY position DESC LIMIT 1`),
		`["{\"added\": {\"department\": [\"Legal\"]}, \"removed\": {\"department\": [\"Legl\"]}}"]`)
	a.Do(change(within("site", "Bonn")))
	a.Do(change(allow("protected", "export")))
	wantAccess(t, a, kim.ID, `{"scope":{"department":["Legal","Sales, North"],"site":["Bonn"]},"protected":true}`)

	asked := change(within("entity", "Nord AG"))
	asked.Asks = true
	wantActionRefused(t, a, asked, "scope.entity scope.nobody?")
	wantActionRefused(t, a, change(within("site", "Bonn")), "change.nothing")
	wantActionRefused(t, a, change(within("site", " ")), "scope.site scope.no_value")
	wantActionRefused(t, a, change(within("cost_centre", "4100")), "scope scope.unknown_field")
	wantActionRefused(t, a, change(allow("everything")), "allow right.unknown")
	wantActionRefused(t, a, change(deny("addresses")), "allow access.contradiction")
	wantActionRefused(t, a, change(commands.Grant{Allow: &[]string{"export"}, Deny: &[]string{"export"}}), "deny right.both")
	wantActionRefused(t, a, commands.Invite{UserName: "lou", Role: "viewer", Grant: within("site")}, "scope scope.no_value")

	a.Do(change(within("department")))
	wantAccess(t, a, kim.ID, `{"scope":{"site":["Bonn"]},"protected":true}`)
}

func TestAStaleFormChangesOnlyTheValuesThatItsUserDid(t *testing.T) {
	a := apptest.Open(t)
	kim := a.Do(commands.Invite{UserName: "kim", Role: "viewer", Grant: within("site", "Bonn", "Kiel")}).ID
	opened, err := a.Store.Account(t.Context(), kim)
	apptest.Must(t, err)
	for _, step := range []struct {
		ticked []string
		want   string
	}{
		{[]string{"Bonn"}, `["Bonn"]`},
		{[]string{"Bonn", "Kiel", "Ulm"}, `["Bonn","Ulm"]`},
		{[]string{"Kiel"}, `["Ulm"]`},
	} {
		grant := within("site", step.ticked...)
		grant.ScopeShown = new(opened.State().Access.Scope)
		a.Do(commands.ChangeAccess{AccountTarget: the(kim), Grant: grant})
		wantAccess(t, a, kim, `{"scope":{"site":`+step.want+`}}`)
	}
}

func TestAccessGoesWithTheRoleAndTheHolder(t *testing.T) {
	a := apptest.Open(t)
	for _, number := range []string{"1", "2"} {
		a.Send(commands.RegisterPerson{Number: number, FamilyName: "Quill", Department: "Sales"})
	}
	sales := within("department", "Sales")
	wantActionRefused(t, a, commands.Invite{UserName: "ida", Role: "admin", Grant: sales}, "scope scope.admin")
	wantActionRefused(t, a, commands.Invite{UserName: "ada", Role: "employee", Number: "1", Grant: deny("export")}, "access.employee")

	ida := the(invite(t, a, "ida", account.Admin).ID)
	wantAccess(t, a, ida.Account, `{}`)
	ida.Actor = ida.Account
	a.Do(commands.ChangeAccess{AccountTarget: ida, Grant: allow("protected")})
	wantAccess(t, a, ida.Account, `{"protected":true}`)

	ada := the(a.Do(commands.Invite{UserName: "ada", Role: "employee", Number: "1"}).ID)
	sales.Allow = &[]string{"protected"}
	a.Do(commands.ChangeRole{AccountTarget: ada, Role: "viewer", Grant: sales})
	a.Do(commands.ChangeRole{AccountTarget: ada, Role: "editor"})
	wantAccess(t, a, ada.Account, `{"scope":{"department":["Sales"]},"protected":true}`)
	wantActionRefused(t, a, commands.ChangeRole{AccountTarget: ada, Role: "admin"}, "role role.scoped")

	a.Do(commands.LinkPerson{AccountTarget: ada, Number: "2"})
	wantAccess(t, a, ada.Account, `{"scope":{"department":["Sales"]}}`)
	a.Do(commands.ChangeRole{AccountTarget: ada, Role: "employee"})
	wantAccess(t, a, ada.Account, `{}`)
}

func TestAFurtherTokenHasItsProgramsAccess(t *testing.T) {
	a := apptest.Open(t)
	a.Send(commands.RegisterPerson{FamilyName: "Quill", Department: "Sales"})
	token := func(program string, g commands.Grant) commands.CreateToken {
		return commands.CreateToken{Program: program, Role: "viewer", Grant: g}
	}
	a.Do(token("directory", within("department", "Sales")))
	wantProblems(t, a.Do(token("directory", within("department", "Sales"))).Notices)
	plain := a.Do(token("directory", commands.Grant{}))
	wantProblems(t, plain.Notices, "name token.limited?")
	wantJSON(t, userOf(t, a, plain, auth.API).Access, `{"scope":{"department":["Sales"]}}`)
	for _, other := range []commands.Grant{within("department", "Sales", "Legal"), within("site", "Bonn"), allow("protected"), deny("export")} {
		wantActionRefused(t, a, token("directory", other), "name token.other_access")
	}
	wantActionRefused(t, a, commands.CreateToken{Program: "directory", Role: "admin"}, "role role.scoped")

	a.Do(token("payroll", allow("protected")))
	wantActionRefused(t, a, token("payroll", commands.Grant{}), "name token.protected")
	wantJSON(t, userOf(t, a, a.Do(token("payroll", allow("protected"))), auth.API).Access, `{"protected":true}`)
}

func TestATokenWorksThroughItsLastDayInTheOfficesZone(t *testing.T) {
	a := apptest.Open(t)
	today := a.Today()
	wantActionRefused(t, a, commands.CreateToken{Program: "pay", Role: "viewer", Expires: today.AddDays(-1).String()}, "expires token.past")
	made := a.Do(commands.CreateToken{Program: "pay", Role: "viewer", Expires: today.AddDays(1).String()})
	wantWorks(t, a, made, auth.API, true)
	if end := made.Tokens[0].ExpiresAt.In(a.Office.Settings(t.Context()).Zone).Format(time.DateTime); end != today.AddDays(2).String()+" 00:00:00" {
		t.Errorf("it ends at %s", end)
	}
}

// The fingerprint of an action is its JSON, and the receipts of every release are compared with it.
func TestAnActionWithoutAGrantKeepsItsFingerprint(t *testing.T) {
	wantJSON(t, commands.Invite{UserName: "kim", Role: "viewer"}, `{"name":"kim","role":"viewer"}`)
	wantJSON(t, commands.CreateToken{Program: "pay", Role: "viewer"}, `{"name":"pay","role":"viewer"}`)
	wantJSON(t, commands.ChangeRole{Role: "viewer"}, `{"role":"viewer"}`)
}
