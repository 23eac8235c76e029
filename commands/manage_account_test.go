package commands_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func TestDisablingEndsSignInsTokensAndLinksForGood(t *testing.T) {
	a := open(t)
	ada, bystander := join(t, a, "ada"), join(t, a, "bo")
	invited, program := invite(t, a, "cy", account.Editor), a.Do(commands.CreateToken{Program: "payroll", Role: "editor"})
	wantWorks(t, a, ada, auth.Session, true)
	wantWorks(t, a, program, auth.API, true)

	for _, enable := range []bool{false, true} {
		for _, id := range []uuid.UUID{ada.ID, invited.ID, program.ID} {
			if enable {
				a.Do(commands.EnableAccount{AccountTarget: the(id)})
			} else {
				a.Do(commands.DisableAccount{AccountTarget: the(id)})
			}
		}
		wantWorks(t, a, ada, auth.Session, false)
		wantWorks(t, a, program, auth.API, false)
		wantActionFails(t, a, choose(t, invited, password), auth.ErrUnknownToken)
	}
	wantWorks(t, a, bystander, auth.Session, true)
	a.Do(commands.SignIn{UserName: "ada", Password: password})
	a.CompareWithReplay()
}

func TestATokenMadeWhileItsAccountIsDisabledIsRefused(t *testing.T) {
	a := open(t)
	create := commands.CreateToken{Program: "payroll", Role: "editor"}

	_, errs := race(t, a, commands.DisableAccount{AccountTarget: the(a.Do(create).ID)}, create)

	apptest.Must(t, errs[0])
	wantProblems(t, refusalOf(t, errs[1]), "account.disabled")
}

func TestATokenHasTheLesserOfItsRoleAndItsAccounts(t *testing.T) {
	a := open(t)
	viewer := a.Do(commands.CreateToken{Program: "payroll", Role: "viewer"})
	admin := a.Do(commands.CreateToken{Program: "Payroll", Role: "admin"})
	wantRoles := func(want ...account.Role) {
		t.Helper()
		for i, token := range []commands.Outcome{viewer, admin} {
			if got := userOf(t, a, token, auth.API).Role; got != want[i] {
				t.Errorf("token %d has the role %q, want %q", i, got, want[i])
			}
		}
	}
	wantRoles(account.Viewer, account.Admin)

	a.Do(commands.ChangeRole{AccountTarget: the(admin.ID), Role: "editor"})
	wantRoles(account.Viewer, account.Editor)

	// A new token raises the account, and must not give an old one back what it had lost.
	if got := userOf(t, a, a.Do(commands.CreateToken{Program: "payroll", Role: "admin"}), auth.API).Role; got != account.Admin {
		t.Errorf("the new token has the role %q", got)
	}
	wantRoles(account.Viewer, account.Editor)

	revoke := commands.RevokeToken{Token: viewer.Tokens[0].ID}
	a.Do(revoke)
	wantRoles("", account.Editor)
	wantActionFails(t, a, revoke, commands.ErrNotFound)
}

func TestAccountActionsRefuse(t *testing.T) {
	a := open(t)
	a.Send(numbered("7"))
	ada, bo := a.Do(commands.Invite{UserName: "ada", Role: "admin", Number: "7"}).ID, invite(t, a, "bo", account.Viewer).ID
	program := a.Do(commands.CreateToken{Program: "payroll", Role: "viewer"}).ID
	herself := commands.AccountTarget{Account: ada, Options: commands.Options{Actor: ada}}

	wantActionRefused(t, a, commands.Invite{Role: "boss", Number: "8"}, "name account.name_missing", "role role.unknown", "number number.unknown")
	wantActionRefused(t, a, commands.Invite{UserName: "cy", Role: "employee"}, "number account.number_missing")
	wantActionRefused(t, a, commands.Invite{UserName: "ADA", Role: "employee", Number: "7"}, "name account.name_taken", "number account.person_taken")
	wantActionRefused(t, a, commands.RenameAccount{AccountTarget: the(bo), UserName: "Ada"}, "name account.name_taken")
	wantActionRefused(t, a, commands.LinkPerson{AccountTarget: the(bo), Number: "7"}, "number account.person_taken")
	wantActionRefused(t, a, commands.CreateToken{Program: "ada", Role: "viewer"}, "name account.name_taken")
	wantActionRefused(t, a, commands.CreateToken{Program: "payroll", Role: "employee"}, "role role.unknown")
	wantActionRefused(t, a, commands.ResetPassword{AccountTarget: the(program)}, "account.program")
	wantActionRefused(t, a, commands.EnableAccount{AccountTarget: the(bo)}, "change.nothing")
	wantActionRefused(t, a, commands.DisableAccount{AccountTarget: herself}, "account.own")
	wantActionRefused(t, a, commands.ChangeRole{AccountTarget: herself, Role: "viewer"}, "account.own")
	wantActionRefused(t, a, commands.LinkPerson{AccountTarget: herself}, "account.own")
	wantActionRefused(t, a, commands.ResetPassword{AccountTarget: herself}, "account.own")
	wantActionFails(t, a, commands.DisableAccount{AccountTarget: the(uuid.New())}, commands.ErrNotFound)
}

func TestOneOfTwoInvitationsOfANameWins(t *testing.T) {
	a := open(t)
	first := commands.Invite{Options: commands.Options{Key: "form"}, UserName: "ada", Role: "editor"}

	outcomes, errs := race(t, a, first, commands.Invite{UserName: "Ada", Role: "admin"}, first)

	wantProblems(t, refusalOf(t, errs[1]), "name account.name_taken")
	if errs[0] != nil || errs[2] != nil || outcomes[2].ID != outcomes[0].ID || outcomes[2].Tokens != nil {
		t.Errorf("the invitation and its repeat gave %+v, errors %v", outcomes, errs)
	}
	if n := a.Count(`SELECT count(*) FROM tokens`); n != 1 {
		t.Errorf("%d links are stored", n)
	}
}

func TestInvitingEmployeesLeavesAccountsInUseAlone(t *testing.T) {
	a := open(t)
	var everyone commands.InviteEmployees
	for _, number := range []string{"1", "2", "3", "4", "5"} {
		person := numbered(number)
		person.Email = "family@example.org"
		everyone.People = append(everyone.People, a.Send(person).Person)
	}
	a.Do(commands.Invite{UserName: "boss", Role: "admin", Number: "3"})
	a.Do(choose(t, a.Do(commands.Invite{UserName: "active", Role: "employee", Number: "4"}), password))
	a.Do(commands.DisableAccount{AccountTarget: the(a.Do(commands.Invite{UserName: "gone", Role: "employee", Number: "5"}).ID)})

	for range 2 {
		var invited []uuid.UUID
		for _, link := range a.Do(everyone).Tokens {
			invited = append(invited, link.Account)
		}
		got := a.Strings(`SELECT string_agg(name, ' ' ORDER BY name) FROM accounts WHERE account_id = ANY($1)`, invited)[0]
		if want := "2 family@example.org"; got != want {
			t.Errorf("invited %q, want %q", got, want)
		}
	}
	wantActionRefused(t, a, commands.InviteEmployees{People: everyone.People[2:]}, "change.nothing")
}
