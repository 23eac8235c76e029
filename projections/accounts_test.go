package projections_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestAccountsAreFilteredAndJoinedWithTheirPeople(t *testing.T) {
	a := open(t)
	person := a.Send(commands.RegisterPerson{Number: "7", FamilyName: "Müller"}).Person
	do(t, a, commands.Invite{UserName: "cy", Role: "employee", Number: "7"})
	do(t, a, commands.Invite{UserName: "Bo", Role: "editor"})
	do(t, a, commands.CreateToken{Program: "api", Role: "editor"})

	for want, q := range map[string]projections.AccountsQuery{
		"api/ Bo/ cy/7 ": {},
		"api/ Bo/ ":      {Role: account.Editor},
		"api/ ":          {Kind: account.Program},
		"cy/7 ":          {Search: "mueller", People: []uuid.UUID{person}},
		"":               {Search: "%"},
	} {
		q.Today = today
		list, err := a.Reader.Accounts(t.Context(), q)
		var got strings.Builder
		for _, row := range list.Items {
			got.WriteString(row.Name + "/" + row.PersonNumber + " ")
		}
		if err != nil || got.String() != want {
			t.Errorf("%+v: got %q, want %q, error %v", q, got.String(), want, err)
		}
	}
}

func TestAnAccountShowsWhoChangedIt(t *testing.T) {
	a := open(t)
	admin := do(t, a, commands.Invite{UserName: "root", FullName: "Ada Brandt", Role: "admin"}).ID
	id := do(t, a, commands.Invite{UserName: "bo", Role: "editor"}).ID
	do(t, a, commands.DisableAccount{AccountTarget: commands.AccountTarget{Account: id, Options: commands.Options{Actor: admin}}})

	details, err := a.Reader.Account(t.Context(), id, today)
	apptest.Must(t, err)

	var lines []string
	for _, c := range details.Activity {
		lines = append(lines, c.Event.Type()+" "+details.Authors[c.Position].By)
	}
	wantList(t, "activity", lines, "AccountDisabled Ada Brandt", "LinkIssued ", "AccountCreated ")
	if _, err := a.Reader.Account(t.Context(), uuid.New(), today); !errors.Is(err, projections.ErrNotFound) || !details.Disabled {
		t.Errorf("disabled is %t, and an unknown id gave %v", details.Disabled, err)
	}
}

func TestAnEmailAddressNamesOnlyItsOneEmployee(t *testing.T) {
	a := open(t)
	register := func(email string) commands.Receipt {
		return a.Send(commands.RegisterPerson{FamilyName: "Brandt", Email: email})
	}
	ada := register("Ada@example.org").Person
	a.Send(commands.EndEmployment{Target: apptest.After(register("gone@example.org")), On: "2026-01-31"})
	register("shared@example.org")
	register("shared@example.org")
	register("")

	for email, want := range map[string]uuid.UUID{"ada@EXAMPLE.org": ada, "gone@example.org": {}, "shared@example.org": {}, "": {}} {
		if got, err := a.Reader.PersonWithEmail(t.Context(), email, today); err != nil || got != want {
			t.Errorf("%q names %s, error %v", email, got, err)
		}
	}
}

func TestASignInLeavesOtherPagesCurrent(t *testing.T) {
	a := open(t)
	demo := do(t, a, commands.CreateDemoAccount{UserName: "demo", Role: account.Admin})
	signedIn := do(t, a, commands.DemoSignIn{AccountTarget: commands.AccountTarget{Account: demo.ID}})
	wantFresh := func(shows eventstore.Kind, position int64, behind bool) {
		t.Helper()
		fresh, err := a.Reader.FreshnessAt(t.Context(), demo.Position, shows)
		if err != nil || fresh.Position != position || fresh.Behind != behind {
			t.Errorf("got %+v, error %v; want position %d, behind %t", fresh, err, position, behind)
		}
	}

	wantFresh(eventstore.AccountKind, demo.Position, true)
	wantFresh(eventstore.PersonKind, signedIn.Position, false)
	a.Register("Ada", "Brandt", apptest.Bonn)
	wantFresh(eventstore.PersonKind, signedIn.Position, true)
}
