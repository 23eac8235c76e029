package commands_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

const password, otherPassword = "plinth quokka saddle vex", "gherkin zephyr oboe mull"

func twice(password string) commands.NewPassword {
	return commands.NewPassword{Password: password, Again: password}
}

func the(id uuid.UUID) commands.AccountTarget { return commands.AccountTarget{Account: id} }

// doInVain carries out an action that must store no event, and returns its error.
func doInVain(t *testing.T, a *apptest.App, action commands.Action) error {
	t.Helper()
	before := a.Events()
	_, err := a.Commands.Do(t.Context(), action)
	if added := a.Events() - before; err == nil || added != 0 {
		t.Fatalf("%s stored %d events, error %v", action.Name(), added, err)
	}
	return err
}

func wantActionRefused(t *testing.T, a *apptest.App, action commands.Action, want ...string) {
	t.Helper()
	wantProblems(t, refusalOf(t, doInVain(t, a, action)), want...)
}

func wantActionFails(t *testing.T, a *apptest.App, action commands.Action, want error) {
	t.Helper()
	if err := doInVain(t, a, action); !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", action.Name(), err, want)
	}
}

// race holds the append lock until every action has decided. They are then saved in the order given.
func race(t *testing.T, a *apptest.App, actions ...commands.Action) ([]commands.Outcome, []error) {
	t.Helper()
	lock, err := a.Pool.Begin(t.Context())
	apptest.Must(t, err)
	defer func() { _ = lock.Rollback(t.Context()) }()
	_, err = lock.Exec(t.Context(), `SELECT take_append_lock()`)
	apptest.Must(t, err)

	outcomes, errs := make([]commands.Outcome, len(actions)), make([]error, len(actions))
	var running sync.WaitGroup
	for i, action := range actions {
		running.Go(func() { outcomes[i], errs[i] = a.Commands.Do(t.Context(), action) })
		apptest.Eventually(t, action.Name()+" waits to be saved", func() bool {
			return a.Store.Queued() == i &&
				a.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`) == 1
		})
	}
	apptest.Must(t, lock.Rollback(t.Context()))
	running.Wait()
	return outcomes, errs
}

func secret(t *testing.T, outcome commands.Outcome, kind auth.Kind) string {
	t.Helper()
	for _, token := range outcome.Tokens {
		if token.Kind == kind {
			return token.Secret
		}
	}
	t.Fatalf("no %s token was issued", kind)
	return ""
}

func invite(t *testing.T, a *apptest.App, name string, role account.Role) commands.Outcome {
	t.Helper()
	return a.Do(commands.Invite{UserName: name, Role: string(role)})
}

// join makes an editor who has chosen a password, and so is signed in.
func join(t *testing.T, a *apptest.App, name string) commands.Outcome {
	t.Helper()
	link := secret(t, invite(t, a, name, account.Editor), auth.Link)
	return a.Do(commands.ChoosePassword{Link: link, NewPassword: twice(password)})
}

// userOf returns nobody for a token that does not work.
func userOf(t *testing.T, a *apptest.App, outcome commands.Outcome, kind auth.Kind) auth.User {
	t.Helper()
	user, err := a.Vault.Authenticate(t.Context(), kind, secret(t, outcome, kind), true)
	if !errors.Is(err, auth.ErrUnknownToken) {
		apptest.Must(t, err)
	}
	return user
}

func wantWorks(t *testing.T, a *apptest.App, outcome commands.Outcome, kind auth.Kind, want bool) {
	t.Helper()
	if got := userOf(t, a, outcome, kind).SignedIn(); got != want {
		t.Errorf("the %s token works: %t, want %t", kind, got, want)
	}
}

func countEvents(a *apptest.App, name string) int {
	return a.Count(`SELECT count(*) FROM events WHERE type = $1`, name)
}
