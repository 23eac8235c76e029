package commands_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func guess(name string) commands.SignIn { return commands.SignIn{UserName: name, Password: "a guess"} }

func sitOutPauses(a *apptest.App) { a.Exec(`UPDATE throttles SET next_try = now()`) }

// wantAllWrong sends the attempts at once, because each refusal takes its time.
func wantAllWrong(t *testing.T, a *apptest.App, attempts ...commands.SignIn) {
	t.Helper()
	errs := make([]error, len(attempts))
	var running sync.WaitGroup
	for i, attempt := range attempts {
		running.Go(func() { _, errs[i] = a.Commands.Do(t.Context(), attempt) })
	}
	running.Wait()
	for _, err := range errs {
		wantProblems(t, refusalOf(t, err), "sign_in.wrong")
	}
}

func wantLocked(t *testing.T, a *apptest.App, attempt commands.Action) {
	t.Helper()
	err := doInVain(t, a, attempt)
	if _, locked := errors.AsType[*auth.WaitError](err); !locked {
		t.Errorf("got %v, want to be told to wait", err)
	}
}

func TestSignInTakesTheNameAsPeopleTypeIt(t *testing.T) {
	a := open(t)
	ada := join(t, a, "Ada@example.org")

	signedIn := a.Do(commands.SignIn{UserName: " ada@EXAMPLE.org ", Password: password})

	if user := userOf(t, a, signedIn, auth.Session); user.Account != ada.ID || user.Role != account.Editor {
		t.Errorf("signed in as %+v", user)
	}
}

func TestEveryFailedSignInGetsTheSameAnswer(t *testing.T) {
	a := open(t)
	join(t, a, "ada")
	a.Do(commands.DisableAccount{AccountTarget: the(join(t, a, "disabled").ID)})
	invite(t, a, "invited", account.Editor)
	a.Do(commands.CreateToken{Program: "payroll", Role: "viewer"})
	a.Do(commands.CreateDemoAccount{UserName: "demo", Role: account.Admin})

	wantAllWrong(t, a,
		guess("ada"), guess("nobody"), guess("payroll"), guess(""), guess("a\x00b"), guess(strings.Repeat("a", 1000)),
		commands.SignIn{UserName: "disabled", Password: password}, commands.SignIn{UserName: "invited"}, commands.SignIn{UserName: "demo"})
}

func TestALogThatRefusesSavesDoesNotTellWhichNamesExist(t *testing.T) {
	a := open(t)
	join(t, a, "ada")
	a.Exec(`UPDATE seal SET sealed_at = now() + interval '1 year'`)

	wantAllWrong(t, a, guess("ada"), guess("nobody"))
}

func TestGuessingLocksAnyNameButNotItsOwner(t *testing.T) {
	a := open(t)
	ada, bo := join(t, a, "ada"), join(t, a, "bo")
	before := a.Events()
	for range 11 {
		sitOutPauses(a)
		wantAllWrong(t, a, guess("ada"), guess("nobody"))
	}
	if failed, locked := countEvents(a, "SignInFailed"), countEvents(a, "LockedOut"); failed != 11 || locked != 1 || a.Events() != before+12 {
		t.Errorf("%d failures and %d lock-outs are among %d new events", failed, locked, a.Events()-before)
	}

	wantLocked(t, a, guess("nobody"))
	wantLocked(t, a, commands.SignIn{UserName: " ADA", Password: password})
	wantLocked(t, a, commands.SignIn{UserName: "ada", Password: password, Device: secret(t, bo, auth.Device)})

	// The ways in: a browser that she has used, a reset, and waiting.
	a.Do(commands.SignIn{UserName: "ada", Password: password, Device: secret(t, ada, auth.Device)})
	reset := a.Do(commands.ResetPassword{AccountTarget: the(ada.ID)})
	chosen := a.Do(commands.ChoosePassword{Link: secret(t, reset, auth.Link), NewPassword: twice(otherPassword)})
	a.Do(commands.SignIn{UserName: "ada", Password: otherPassword, Device: secret(t, chosen, auth.Device)})
	sitOutPauses(a)
	for range 2 { // the first clears the count
		a.Do(commands.SignIn{UserName: "ada", Password: otherPassword})
	}
}

func TestASignInLosesToWhatEndsItsPassword(t *testing.T) {
	a := open(t)
	for name, end := range map[string]func(commands.AccountTarget) commands.Action{
		"disabled": func(to commands.AccountTarget) commands.Action { return commands.DisableAccount{AccountTarget: to} },
		"reset":    func(to commands.AccountTarget) commands.Action { return commands.ResetPassword{AccountTarget: to} },
	} {
		id := join(t, a, name).ID

		_, errs := race(t, a, end(the(id)), commands.SignIn{UserName: name, Password: password})

		apptest.Must(t, errs[0])
		wantProblems(t, refusalOf(t, errs[1]), "sign_in.wrong")
		if n := a.Count(`SELECT count(*) FROM tokens WHERE kind = 'session'`); n != 0 {
			t.Errorf("%s: %d sessions are left", name, n)
		}
	}
}

func TestOnlyADemoAccountGetsInWithoutProof(t *testing.T) {
	a := open(t)
	demo := a.Do(commands.CreateDemoAccount{UserName: "demo", Role: account.Admin})

	wantWorks(t, a, a.Do(commands.DemoSignIn{AccountTarget: the(demo.ID)}), auth.Session, true)
	wantActionRefused(t, a, commands.DemoSignIn{AccountTarget: the(invite(t, a, "ada", account.Admin).ID)}, "account.program")
}
