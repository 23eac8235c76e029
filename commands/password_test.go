package commands_test

import (
	"errors"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func setUp(t *testing.T, a *apptest.App) commands.SetUp {
	t.Helper()
	link, err := a.Vault.NewSetupLink(t.Context())
	apptest.Must(t, err)
	return commands.SetUp{Link: link.Secret, UserName: "root", NewPassword: twice(password)}
}

func choose(t *testing.T, invitation commands.Outcome, password string) commands.ChoosePassword {
	t.Helper()
	return commands.ChoosePassword{Link: secret(t, invitation, auth.Link), NewPassword: twice(password)}
}

func TestTheSetUpLinkMakesOneAdmin(t *testing.T) {
	a := open(t)
	first, spare := setUp(t, a), setUp(t, a)
	otherName, otherSecret := first, first
	otherName.UserName, otherSecret.NewPassword = "rival", twice(otherPassword)

	outcomes, errs := race(t, a, first, otherName, otherSecret)

	apptest.Must(t, errs[0])
	if user := userOf(t, a, outcomes[0], auth.Session); user.Role != account.Admin {
		t.Errorf("the first user is %+v", user)
	}
	for _, err := range errs[1:] {
		if !errors.Is(err, auth.ErrUnknownToken) {
			t.Errorf("a rival got %v", err)
		}
	}
	wantActionFails(t, a, otherSecret, auth.ErrUnknownToken)
	wantActionFails(t, a, spare, auth.ErrUnknownToken)
	a.Do(commands.SignIn{UserName: "root", Password: password})
}

func TestTheSetUpLinkEndsOnceThereIsAnAdmin(t *testing.T) {
	a := open(t)
	link := setUp(t, a)
	editor := invite(t, a, "ada", account.Editor)
	a.Do(commands.ChangeRole{AccountTarget: the(editor.ID), Role: "admin"})
	wantActionFails(t, a, link, auth.ErrUnknownToken)

	link = setUp(t, a)
	invite(t, a, "bo", account.Admin)
	wantActionFails(t, a, link, auth.ErrUnknownToken)
}

func TestAnInvitationWorksOnce(t *testing.T) {
	a := open(t)
	person := a.Send(numbered("7")).Person
	invitation := a.Do(commands.Invite{UserName: "ada", Role: "employee", Number: "7"})
	reminder := a.Do(commands.InviteEmployees{People: []uuid.UUID{person}})

	// A refused password does not use the link up.
	weak := choose(t, invitation, "password1234")
	weak.Again = "password1235"
	wantActionRefused(t, a, weak, "password password.guessable", "again password.differs")

	_, errs := race(t, a, choose(t, invitation, password), choose(t, invitation, otherPassword), choose(t, reminder, otherPassword))

	if errs[0] != nil || !errors.Is(errs[1], auth.ErrUnknownToken) || !errors.Is(errs[2], auth.ErrUnknownToken) {
		t.Errorf("three uses at once gave %v", errs)
	}
	wantActionFails(t, a, choose(t, invitation, password), auth.ErrUnknownToken)
	a.Do(commands.SignIn{UserName: "ada", Password: password})
}

func TestANewLinkEndsALostInvitation(t *testing.T) {
	a := open(t)
	lost := invite(t, a, "ada", account.Admin)

	replacement := a.Do(commands.ResetPassword{AccountTarget: the(lost.ID)})

	wantActionFails(t, a, choose(t, lost, password), auth.ErrUnknownToken)
	wantWorks(t, a, a.Do(choose(t, replacement, password)), auth.Session, true)
}

func TestAResetEndsThePasswordAndAllThatItOpened(t *testing.T) {
	a := open(t)
	ada := join(t, a, "ada")

	earlier := a.Do(commands.ResetPassword{AccountTarget: the(ada.ID)})
	reset := a.Do(commands.ResetPassword{AccountTarget: the(ada.ID)})

	wantWorks(t, a, ada, auth.Session, false)
	wantAllWrong(t, a, commands.SignIn{UserName: "ada", Password: password})
	wantActionFails(t, a, choose(t, earlier, otherPassword), auth.ErrUnknownToken)
	wantWorks(t, a, a.Do(choose(t, reset, otherPassword)), auth.Session, true)
}

func TestChangingAPasswordNeedsTheOldOneAndEndsOtherSignIns(t *testing.T) {
	a := open(t)
	ada := join(t, a, "ada")
	change := func(from, to string) commands.ChangePassword {
		return commands.ChangePassword{Options: commands.Options{Actor: ada.ID, Key: "one form"}, Current: from, NewPassword: twice(to)}
	}

	_, err := a.Commands.Do(t.Context(), change("a guess", otherPassword))
	wantProblems(t, refusalOf(t, err), "current password.wrong")
	changed := a.Do(change(password, otherPassword))
	wantWorks(t, a, ada, auth.Session, false)
	wantWorks(t, a, changed, auth.Session, true)

	// Back, edit, submit: what is confirmed must be what was saved.
	a.Do(change(otherPassword, password))
	a.Do(commands.SignIn{UserName: "ada", Password: password})

	_, err = a.Commands.Do(t.Context(), change("a guess", otherPassword))
	wantProblems(t, refusalOf(t, err), "current password.wrong")
	a.Exec(`UPDATE throttles SET next_try = now() + interval '1 hour'`)
	wantLocked(t, a, change(password, otherPassword))
}
