package web_test

import (
	"encoding/csv"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
	"domicile/web"
)

const password = "plinth quokka saddle vex"

// robinJoins makes an editor who has a password.
func (s *site) robinJoins() {
	link := s.Do(commands.Invite{UserName: "robin", Role: string(account.Editor)}).Tokens[0].Secret
	s.Do(commands.ChoosePassword{Link: link, NewPassword: commands.NewPassword{Password: password, Again: password}})
}

func TestSigningInLeadsWhereTheUserWasGoingAndNeverToAnotherSite(t *testing.T) {
	s := serve(t)
	s.robinJoins()

	back := s.stranger().open("/people?q=ada").submit("name", " Robin ", "password", password)
	equal(t, "the page after signing in", "/people?q=ada", back.is(http.StatusOK).path)

	for _, next := range []string{"//elsewhere.example/x", "https://elsewhere.example", `/\elsewhere.example`, "/.//elsewhere.example", "javascript:alert(1)", "/\t/elsewhere.example"} {
		location := back.staying().get("/login?next=" + url.QueryEscape(next)).is(http.StatusSeeOther).header.Get("Location")
		if !strings.HasPrefix(location, "/") || strings.HasPrefix(location, "//") || strings.ContainsAny(location, "\\\t") {
			t.Errorf("next=%q leads to %q", next, location)
		}
	}
}

func TestAKnownNameFailsLikeAnUnknownOne(t *testing.T) {
	s := serve(t)
	s.robinJoins()
	form := s.stranger().open("/login")

	for range 3 {
		known := form.submit("name", "robin", "password", "guessed-in-vain").holds("name", "robin", "password", "")
		unknown := form.submit("name", "nobody", "password", "guessed-in-vain").is(known.status)
		equal(t, "the answer", textOf(known.shows("The user name or the password is wrong.").root), textOf(unknown.root))
	}
	s.Exec(`UPDATE throttles SET next_try = now() + interval '15 minutes'`)
	for _, name := range []string{"robin", "nobody"} {
		waiting := form.submit("name", name, "password", password).is(http.StatusTooManyRequests).shows("Try again in 15 minutes.")
		equal(t, "whether it says when to retry", true, waiting.header.Get("Retry-After") != "")
	}
	equal(t, "whether the log has a name or a password", false, strings.Contains(s.log.String(), "robin") || strings.Contains(s.log.String(), "guessed"))
}

func TestSigningOutAndDisablingEndASessionAtOnce(t *testing.T) {
	s := serve(t)
	user := s.user(account.Editor)
	cookie := s.cookie(user).String()
	asks := func() int { return s.stranger().staying().get("/people", "Cookie", cookie).status }

	equal(t, "before signing out", http.StatusOK, asks())
	s.stranger().send(http.MethodPost, "/logout", "", "Cookie", cookie)
	equal(t, "with a copy of the cookie", http.StatusSeeOther, asks())

	cookie = s.cookie(user).String()
	s.clientOf(s.user(account.Admin)).open("/accounts/" + user.String() + "/disable").submit().shows("Disabled.")
	equal(t, "once disabled", http.StatusSeeOther, asks())
}

func TestTheDemosSessionsEndWithTheDemo(t *testing.T) {
	s := serve(t)
	choice := "account=" + s.Do(commands.CreateDemoAccount{UserName: "demo", Role: account.Admin}).ID.String()
	s.configure(func(c *web.Config) { c.Demo = true })
	visitor := s.stranger().send(http.MethodPost, "/login/demo", choice).staying().open("/accounts")

	s.configure(func(c *web.Config) { c.Demo = false })

	visitor.get("/accounts").is(http.StatusSeeOther)
	visitor.send(http.MethodPost, "/login/demo", choice).is(http.StatusNotFound)
}

func TestAFormOutlivesItsSession(t *testing.T) {
	s, _, form := moveForm(t)
	typed := inKiel("on", "1 Mar 2026", "before_first", "true", "reason", "Told by phone")
	s.Exec(`UPDATE tokens SET used_at = now() - interval '61 minutes'`)

	kept := form.submit(typed...).is(http.StatusUnauthorized).shows("You are no longer signed in.").hides("Quill", "Lindenweg")
	equal(t, "the fields, with the key", form.fields(typed...), kept.fields())

	kept.client = s.client()
	kept.submit().is(http.StatusOK).shows("Moved to Kiel on 1 Mar 2026.", "by Robin editor")
}

func TestBehindAProxyCookiesAreSecureAndNobodyElseGetsIn(t *testing.T) {
	s := serve(t)
	s.robinJoins()
	behind := func(proxy string) {
		s.configure(func(c *web.Config) {
			c.URL, c.Proxies = s.parse("https://hr.example"), []netip.Prefix{netip.MustParsePrefix(proxy)}
		})
	}
	signIn := func() *page {
		body := url.Values{"name": {"robin"}, "password": {password}}.Encode()
		return s.stranger().staying().send(http.MethodPost, "/login", body, "X-Forwarded-For", "192.0.2.7", "Origin", "https://hr.example")
	}

	behind("192.0.2.1/32")
	signIn().is(http.StatusForbidden)
	s.stranger().open("/readyz")

	behind("127.0.0.1/32")
	answer := signIn().is(http.StatusSeeOther)
	equal(t, "the number of cookies", 2, len(answer.header.Values("Set-Cookie")))
	for _, line := range answer.header.Values("Set-Cookie") {
		c, err := http.ParseSetCookie(line)
		if err != nil || !strings.HasPrefix(c.Name, "__Host-") || !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.Path != "/" {
			t.Errorf("unsafe cookie %q, error %v", line, err)
		}
	}
	equal(t, "HSTS", "max-age=31536000; includeSubDomains", answer.header.Get("Strict-Transport-Security"))
}

func TestWithoutTLSOnlyLoopbackNamesAreServed(t *testing.T) {
	c := serve(t).stranger()

	c.get("/login", "Host", "localhost").is(http.StatusOK)
	c.get("/login", "Host", "rebound.example").is(http.StatusForbidden)
}

func TestOneClientsFloodOfSignInsIsRefusedAndOthersGoOn(t *testing.T) {
	s := serve(t)
	from := func(address string) *page { return s.stranger().get("/welcome/NONE", "X-Forwarded-For", address) }
	flood := func(address func(i int) string) (last *page) {
		// The count slides over two minutes, so up to twice the limit may pass.
		for i := 0; i < 250 && (last == nil || last.status != http.StatusTooManyRequests); i++ {
			last = from(address(i))
		}
		return last
	}

	flood(func(i int) string { return netip.AddrFrom4([4]byte{192, 0, 2, byte(i)}).String() }).is(http.StatusTooManyRequests)

	s.configure(func(c *web.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} })
	flood(func(int) string { return "192.0.2.1" }).is(http.StatusTooManyRequests).shows("Too many requests")
	from("192.0.2.2").shows("This link no longer works")
}

func TestTheMailMergeFileHasAWorkingLinkForEachSelectedEmployee(t *testing.T) {
	s := serve(t)
	s.Send(commands.RegisterPerson{GivenName: "=Ada", FamilyName: "Müßig", Department: "Legal", Address: apptest.Bonn})
	s.Send(commands.RegisterPerson{FamilyName: "Ostrow", Department: "Sales", Address: apptest.Ulm})

	file := s.clientOf(s.user(account.Admin)).open("/accounts/invite-employees?department=Legal").shows("1 employee will be invited").submit()

	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file.is(http.StatusOK).source, "\ufeff"))).ReadAll()
	apptest.Must(t, err)
	equal(t, "the number of rows", 2, len(rows))
	equal(t, "the name, safe for a spreadsheet", []string{"'=Ada", "Müßig"}, rows[1][1:3])
	link := strings.TrimPrefix(rows[1][11], s.origin)
	s.stranger().open(link).submit("password", password, "again", password).shows("My address", "Lindenweg 1")
	s.stranger().get(link).shows("This link no longer works").hides("Müßig")
}
