package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
)

// lockOut tries ten wrong passwords, and spares the pauses between them.
func (s *site) lockOut(c *client, name string) {
	s.t.Helper()
	form := c.open("/login")
	form.submit("name", name, "password", "guessed-in-vain")
	s.Exec(`UPDATE throttles SET failures = 9, next_try = now()`)
	form.submit("name", name, "password", "guessed-in-vain")
	form.submit("name", name, "password", password).is(http.StatusTooManyRequests)
}

func (s *site) robin() commands.AccountTarget {
	s.t.Helper()
	id, err := s.Commands.AccountNamed(s.t.Context(), "robin")
	if err != nil {
		s.t.Fatal(err)
	}
	return commands.AccountTarget{Account: id}
}

func TestUsingAResetLinkEndsTheLock(t *testing.T) {
	s := serve(t)
	s.robinJoins()
	admin, page := s.clientOf(s.user(account.Admin)), "/accounts/"+s.robin().Account.String()
	s.lockOut(s.stranger(), "Robin")
	admin.open(page).shows("Locked for now")

	link := s.Do(commands.ResetPassword{AccountTarget: s.robin()}).Tokens[0].Link("")
	s.stranger().open(link).submit("password", password, "again", password).shows("Sign out")

	admin.open(page).hides("Locked for now")
	s.stranger().open("/login").submit("name", "robin", "password", password).is(http.StatusOK).shows("Sign out")
}

func TestAnAccountShowsALockForAsLongAsThereIsOne(t *testing.T) {
	s := serve(t)
	s.robinJoins()
	admin, known := s.clientOf(s.user(account.Admin)), s.stranger()
	signInAndOut := func() {
		known.open("/login").submit("name", "robin", "password", password).shows("Sign out").send(http.MethodPost, "/logout", "")
	}
	wantLock := func(when string, want bool) {
		t.Helper()
		for _, path := range []string{"/accounts", "/accounts/" + s.robin().Account.String()} {
			equal(t, "whether "+path+" shows a lock "+when, want, strings.Contains(admin.open(path).source, "Locked for now"))
		}
	}
	signInAndOut()

	s.lockOut(s.stranger(), "robin")
	signInAndOut()
	wantLock("after a known browser got in", true)

	s.Exec(`UPDATE throttles SET next_try = now()`)
	wantLock("once it has run out", false)

	s.lockOut(known, "robin")
	wantLock("of the known browser", true)
}
