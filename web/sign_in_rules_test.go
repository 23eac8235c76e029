package web_test

import (
	"net/http"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/sso"
	"domicile/web"
)

func TestPasswordsGoOffOnlyOnceSingleSignOnWorksAndComeBack(t *testing.T) {
	s, provider := withProvider(t)
	_, kim := s.member("kim@example.org", account.Admin)
	_, lou := s.member("lou", account.Viewer)
	link := s.Do(commands.Invite{UserName: "max", Role: string(account.Viewer)}).Tokens[0].Link("")
	login := s.stranger().open("/login")

	kim.open(linkTo(kim.open("/sign-in"), "switch-passwords-off")).shows("First sign out").submit().is(http.StatusUnprocessableEntity)
	admin := s.signOn(provider, vouched("kim", "kim@example.org"))
	admin.open("/sign-in/switch-passwords-off").submit("reason", "Audit").shows("Saved.", "Passwords are switched off.", "Audit")

	kim.isSignedOut()
	s.stranger().open("/login").shows("company account").hides(`type="password"`)
	for _, typed := range []string{password, "a guess"} {
		login.submit("name", "lou", "password", typed).shows("Passwords are switched off").isSignedOut()
	}
	s.stranger().open(link).submit("password", password, "again", password).shows("Passwords are switched off").isSignedOut()
	admin.open("/accounts/new").submit("name", "nel", "role", "viewer").shows("this link does not work")
	id, _ := s.Commands.AccountNamed(t.Context(), "kim@example.org")
	s.user(account.Admin) // who cannot get in
	admin.open("/accounts/" + id.String() + "/unlink-identity").submit().shows("without an admin")

	s.configure(func(c *web.Config) { c.SSO = nil })
	s.stranger().open("/login").shows("domicile sign-in allow-passwords")
	s.Do(commands.SwitchPasswordsOn{})
	lou.isSignedOut()
	s.withPassword("lou").shows("Sign out")
	s.stranger().open(link).submit("password", password, "again", password).shows("Sign out")
	admin.open("/sign-in").hides("switch-passwords-off").open("/sign-in/switch-passwords-off").submit().shows("has no single sign-on")
}

func TestAnAdminEndsAllSessionsButTheirOwn(t *testing.T) {
	s := serve(t)
	admin, adminElsewhere, editor := s.clientOf(s.user(account.Admin)), s.clientOf(s.user(account.Admin)), s.client()
	viewer := s.clientOf(s.user(account.Viewer))
	token := s.Do(commands.CreateToken{Program: "payroll", Role: string(account.Viewer)}).Tokens[0].Secret

	admin.open("/accounts/"+s.user(account.Viewer).String()+"/end-sessions").submit().shows("Saved.", "Signed out everywhere.")
	viewer.isSignedOut()
	editor.open("/people")

	admin.open("/sign-in/end-all-sessions").submit().shows("Saved.", "Everyone was signed out.")
	adminElsewhere.isSignedOut()
	editor.isSignedOut()
	s.stranger().get("/api/v1/people", "Authorization", "Bearer "+token).is(http.StatusOK)
}

func TestTheGracePeriodIsAWholeNumberOfDaysOrNone(t *testing.T) {
	s := serve(t)
	admin := s.clientOf(s.user(account.Admin))
	form := func() *page { return admin.open("/sign-in/set-grace-period") }

	for _, typed := range []string{"-1", "3651", "a month"} {
		form().submit("days", typed).shows("from 0 to 3650").holds("days", typed)
	}
	form().submit("days", " 0 ").shows("Saved.", "is disabled after their last day")
	form().holds("days", "0").submit("days", "").shows("Saved.", "until an admin disables it")
}

func (s tapper) signInRules(admin *client) {
	const issuer = "https://sso.example" // which is never called
	s.submit(admin.open("/sign-in/require-second-factor"), "viewer", "true").shows("Saved.")
	s.submit(admin.open("/sign-in/set-grace-period"), "days", "30").shows("Saved.")
	s.submit(admin.open("/sign-in/end-all-sessions")).shows("Saved.")

	s.configure(func(c *web.Config) { c.SSO = &sso.Provider{Issuer: issuer, Site: c.URL} })
	proof := commands.SingleSignOn{Identity: account.Identity{Issuer: issuer, Subject: "noor"}}
	s.submit(admin.open("/accounts/"+s.Do(proof).ID.String()+"/join"), "into", "noor").shows("Saved.")
	cookie := s.cookie(s.Do(proof).ID)
	cookie.Value = s.Do(proof).Tokens[0].Secret
	admin.http.Jar.SetCookies(s.parse(s.origin), []*http.Cookie{cookie})
	s.submit(admin.open("/sign-in/switch-passwords-off")).shows("Saved.")
	s.submit(admin.open("/sign-in/switch-passwords-on")).shows("Saved.")
}
