package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/pquerna/otp/totp"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
	"domicile/web"
)

const setUpFactor = "/account/set-up-second-factor"

// phone is an authenticator app, and the recovery codes in its user's drawer.
type phone struct {
	*site
	secret   string
	recovery []string
}

// code is that of some half minutes from now. Hold the site's clock still, or the step may pass meanwhile.
func (p phone) code(steps int) string {
	code, err := totp.GenerateCode(p.secret, p.Office.Settings(p.t.Context()).Now.Add(time.Duration(steps)*30*time.Second))
	apptest.Must(p.t, err)
	return code
}

func (s *site) phoneFor(form *page) phone { return phone{site: s, secret: form.fields().Get("secret")} }

var recoveryCode = regexp.MustCompile(`[A-Z2-7]{4}(-[A-Z2-7]{4}){5}`)

// enrol uses the earliest code that works, and so leaves those of the steps 0 and 1.
func (s *site) enrol(c *client) phone {
	s.t.Helper()
	form := c.open(setUpFactor)
	p := s.phoneFor(form)
	p.recovery = recoveryCode.FindAllString(form.submit("code", p.code(-1)).shows("The second factor is on").source, -1)
	return p
}

// member makes an account with a password, and returns the browser in which that was chosen.
func (s *site) member(name string, role account.Role) (uuid.UUID, *client) {
	s.t.Helper()
	invited := s.Do(commands.Invite{UserName: name, Role: string(role)})
	return invited.ID, s.stranger().open(invited.Tokens[0].Link("")).submit("password", password, "again", password).shows("Sign out").client
}

func (s *site) withPassword(name string) *page {
	s.t.Helper()
	return s.stranger().get("/people").submit("name", name, "password", password)
}

func (c *client) isSignedOut() {
	c.t.Helper()
	equal(c.t, "the page for the own account", "/login?next=%2Faccount", c.get("/account").path)
}

func TestASecondFactorIsAskedForAndEachCodeWorksOnce(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	_, kim := s.member("kim", account.Viewer)
	elsewhere := s.withPassword("kim")

	form := kim.open(linkTo(kim.open("/account"), "set-up-second-factor"))
	equal(t, "the QR codes", 1, len(form.all("class=qr")))
	form.submit("code", s.phoneFor(form).code(2)).is(http.StatusUnprocessableEntity).shows("not the code for this key").holds("secret", s.phoneFor(form).secret)
	form.submit("secret", "AAAA", "code", phone{site: s, secret: "AAAA"}.code(0)).is(http.StatusUnprocessableEntity)
	app := s.enrol(kim)
	elsewhere.isSignedOut()

	asked := s.withPassword("kim").shows("Enter your code").hides("Sign out")
	asked.isSignedOut()
	asked.submit("code", app.code(-1)).shows("wrong, or was used before")
	equal(t, "the page after the code", "/people", asked.submit("code", app.code(0)[:3]+" "+app.code(0)[3:]).shows("Sign out").path)
	s.withPassword("kim").submit("code", app.code(0)).shows("wrong, or was used before").isSignedOut()

	s.withPassword("kim").submit("code", strings.ToLower(app.recovery[0])).shows("Sign out")
	s.withPassword("kim").submit("code", app.recovery[0]).shows("wrong, or was used before")
	kim.open("/account").shows("9 recovery codes left", "with the password and a recovery code", "A wrong code was entered")

	renewed := recoveryCode.FindAllString(kim.open("/account/renew-recovery-codes").submit().source, -1)
	equal(t, "the new codes", 10, len(renewed))
	s.withPassword("kim").submit("code", app.recovery[1]).shows("wrong, or was used before").submit("code", renewed[0]).shows("Sign out")

	for _, table := range append(s.DerivedTables(), "events", "receipts", "tokens") {
		stored := strings.Join(s.Strings(`SELECT line::text FROM `+table+` line`), "") + s.log.String()
		if strings.Contains(stored, app.secret) || strings.Contains(stored, strings.ReplaceAll(renewed[1], "-", "")) {
			t.Errorf("%s or the server's log holds a secret", table)
		}
	}

	kim.open("/account/remove-second-factor").submit().shows("Saved.", "The second factor was removed.")
	s.withPassword("kim").shows("Sign out")
	s.CompareWithReplay()
}

func TestNoLinkSkipsTheSecondFactorOrItsCountOfGuesses(t *testing.T) {
	const other = "lantern ferret oboe quay"
	s := serve(t, apptest.On("2026-06-15"))
	id, kim := s.member("kim", account.Viewer)
	app := s.enrol(kim)
	halfway := s.withPassword("kim")
	for range 3 {
		halfway.submit("code", "12345").is(http.StatusUnprocessableEntity)
	}
	s.Exec(`UPDATE throttles SET next_try = now() + interval '10 minutes'`)

	form := s.stranger().open(s.Do(commands.ResetPassword{AccountTarget: commands.AccountTarget{Account: id}}).Tokens[0].Link(""))
	halfway.submit("code", app.code(0)).shows("Enter your password again")
	var asked *page
	for range 2 { // the second is the repeat
		asked = form.submit("password", other, "again", other).shows("Enter your code")
		asked.isSignedOut()
	}
	asked.submit("code", app.code(0)).is(http.StatusTooManyRequests).shows("too many wrong codes")
	s.Exec(`UPDATE throttles SET next_try = now()`)
	asked.submit("code", app.code(0)).shows("Sign out")
}

func TestASecondFactorOutlastsDisablingButNotItsHolder(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	id, kim := s.member("kim", account.Viewer)
	target, admin := commands.AccountTarget{Account: id}, s.clientOf(s.user(account.Admin))
	app := s.enrol(kim)

	halfway := s.withPassword("kim")
	s.Do(commands.DisableAccount{AccountTarget: target})
	s.Do(commands.EnableAccount{AccountTarget: target})
	halfway.submit("code", app.code(0)).shows("Enter your password again")
	kim = s.withPassword("kim").submit("code", app.code(0)).shows("Sign out").client

	admin.open(linkTo(admin.open("/accounts/"+id.String()).shows("Codes from an app"), "remove-second-factor")).submit().shows("Saved.").hides("Codes from an app")
	kim.isSignedOut()
	s.enrol(s.withPassword("kim").shows("Sign out").client)

	for _, number := range []string{"7", "8"} {
		s.Send(commands.RegisterPerson{Number: number, FamilyName: "Holder " + number})
		s.Do(commands.LinkPerson{AccountTarget: target, Number: number})
	}
	equal(t, "the secrets after passing on", 0, s.Count(`SELECT (SELECT count(*) FROM second_factors) + count(*) FROM tokens WHERE kind = 'recovery'`))
	s.stranger().open(s.Do(commands.ResetPassword{AccountTarget: target}).Tokens[0].Link("")).submit("password", password, "again", password).shows("Sign out")
}

func TestWhoeverLacksARequiredSecondFactorCanOnlySetItUp(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ids := s.victim()
	_, kim := s.member("kim", account.Admin)
	typing := kim.open("/people/" + ids[0].String() + "/change-email")
	rival := kim.open("/sign-in/require-second-factor")
	s.Do(commands.RequireSecondFactor{Viewer: new(true)})
	equal(t, "the page after requiring it of oneself", setUpFactor, rival.submit("admin", "true").shows("Your role needs a second factor").path)
	s.client().open("/people")

	events := s.Events()
	for _, r := range s.routes() {
		if r.role == "" || r.pattern == setUpFactor || r.pattern == "/logout" {
			continue
		}
		p := kim.staying().send(r.method, r.at(ids[0]), "").hides(private...)
		if r.method == http.MethodGet && p.header.Get("Location") != setUpFactor || r.method == http.MethodPost && p.status != http.StatusForbidden {
			t.Errorf("%s %s answers %d", r.method, r.pattern, p.status)
		}
	}
	kim.get("/people", "Domicile-Poll", "true").is(http.StatusForbidden).hides(private...)
	kim.open(setUpFactor).hides("/requests")
	equal(t, "the number of events", events, s.Events())

	kept := typing.submit("email", "new@example.org").is(http.StatusForbidden).shows("set one up in another tab").holds("email", "new@example.org")
	s.enrol(kim)
	s.StartWorker()
	kept.submit().shows("Saved.")
	kim.open("/sign-in").shows("required for: Admin, Viewer.", "by kim")
	kim.open("/account/remove-second-factor").submit().shows("move it to another phone instead")
}

func (s tapper) secondFactor(admin *client) {
	s.configure(func(c *web.Config) { c.Demo = false })
	id, lou := s.member("lou", account.Viewer)
	form := lou.open(setUpFactor)
	app := s.phoneFor(form)
	s.submit(form, "code", app.code(0)).shows("This was already saved")
	s.submit(lou.open("/account/renew-recovery-codes")).shows("This was already saved")
	s.submit(s.withPassword("lou"), "code", app.code(1)).shows("Sign out")
	s.submit(lou.open("/account/remove-second-factor")).shows("Saved.")
	s.enrol(lou)
	for _, action := range []string{"remove-second-factor", "end-sessions"} {
		s.submit(admin.open("/accounts/" + id.String() + "/" + action)).shows("Saved.")
	}
}
