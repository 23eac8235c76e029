package commands_test

import (
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func sentBy(actor, about uuid.UUID) commands.AccountTarget {
	return commands.AccountTarget{Account: about, Options: commands.Options{Actor: actor}}
}

func TestATokenCannotTakeTheLastAdminAway(t *testing.T) {
	a := open(t)
	erase := commands.ErasePerson{Target: apptest.After(a.Send(numbered("7")))}
	ada := a.Do(commands.Invite{UserName: "ada", Role: "admin", Number: "7"}).ID
	token, gone := a.Do(commands.CreateToken{Program: "sync", Role: "admin"}).ID, invite(t, a, "gone", account.Admin).ID
	a.Do(commands.DisableAccount{AccountTarget: sentBy(token, gone)})
	erase.Actor = token

	wantActionRefused(t, a, commands.ChangeRole{AccountTarget: sentBy(token, ada), Role: "editor"}, "account.last_admin")
	wantActionRefused(t, a, commands.DisableAccount{AccountTarget: sentBy(token, ada)}, "account.last_admin")
	_, err := a.Commands.Send(t.Context(), erase)
	wantProblems(t, refusalOf(t, err), "account.last_admin")

	invite(t, a, "bo", account.Admin)
	a.Send(erase)
}

func TestOfTwoAdminsWhoRemoveEachOtherOneStays(t *testing.T) {
	a := open(t)
	ada, bo := invite(t, a, "ada", account.Admin).ID, invite(t, a, "bo", account.Admin).ID

	// The first action has the lock to itself, so the other two share a transaction.
	_, errs := race(t, a, commands.Invite{UserName: "cy", Role: "viewer"},
		commands.ChangeRole{AccountTarget: sentBy(ada, bo), Role: "viewer"}, commands.DisableAccount{AccountTarget: sentBy(bo, ada)})

	apptest.Must(t, errs[1])
	wantProblems(t, refusalOf(t, errs[2]), "account.last_admin")
}

func TestTheCommandLineCanShutOutTheLastAdmin(t *testing.T) {
	a := open(t)
	ada := invite(t, a, "ada", account.Admin).ID

	a.Do(commands.DisableAccount{AccountTarget: the(ada)})

	if n := a.Count(`SELECT count(*) FROM accounts WHERE disabled`); n != 1 {
		t.Errorf("%d accounts are disabled", n)
	}
}
