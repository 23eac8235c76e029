package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestEveryAnswerCarriesTheSecurityHeaders(t *testing.T) {
	_, _, form := moveForm(t)
	script := form.open("/static/app.js")

	for _, p := range []*page{form, form.submit(), form.get("/nowhere"), form.get("/people?q=%00"), form.open("/freshness?position=0"), script} {
		policy := p.header.Get("Content-Security-Policy")
		for _, directive := range []string{"default-src 'none'", "script-src 'self';", "form-action 'self';", "base-uri 'none'", "frame-ancestors 'none'"} {
			if !strings.Contains(policy, directive) || strings.Contains(policy, "unsafe") {
				t.Errorf("%s has the policy %q, want a strict one with %s", p.path, policy, directive)
			}
		}
		want := map[string]string{"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin"}
		if p != script {
			want["Cache-Control"] = "no-store"
		}
		for name, value := range want {
			equal(t, name+" of "+p.path, value, p.header.Get(name))
		}
	}
}

func TestAFormFromAnotherSiteIsRefused(t *testing.T) {
	s, _, form := moveForm(t)
	body := form.fields(inKiel("on", "2026-03-01")...).Encode()

	for _, header := range [][]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://elsewhere.example"}, {"Origin", "null"},
	} {
		form.send(http.MethodPost, form.path, body, header...).is(http.StatusForbidden).shows("Nothing was saved.")
	}
	s.recorded("PersonRegistered")

	form.send(http.MethodPost, form.path, body, "Sec-Fetch-Site", "same-origin", "Origin", s.origin).is(http.StatusOK)
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestTextStaysText(t *testing.T) {
	const markup = `"'><mark>{{.}}&lt;`
	s := serve(t, apptest.On("2026-06-15"))
	address := commands.Address{Street: markup, Extra: markup, PostalCode: markup, City: markup, Region: markup, Country: "DE"}
	options := commands.Options{Reason: markup, AcceptWarnings: true}
	person := s.Send(commands.RegisterPerson{
		Options: options, Number: markup, GivenName: markup, FamilyName: markup, Email: markup, Department: markup, PayrollGroup: markup, Address: address,
	})
	address.Street += "2"
	s.Send(commands.MovePerson{Target: commands.Target{Person: person.Person, Version: 1, Options: options}, Address: address, On: "2026-07-01"})
	s.CatchUp()
	c, query := s.client(), url.QueryEscape(markup)

	pages := []*page{
		c.open(pathOf(person)+"/move").submit("street", markup, "on", markup, "reason", markup).holds("street", markup, "reason", markup),
		c.open(pathOf(person)+"/correct-details").holds("given_name", markup, "department", markup),
		c.get("/people?country=" + query), c.get("/addresses?on=" + query),
	}
	for _, path := range []string{
		"/", "/people", "/people?q=" + query, "/addresses", pathOf(person), pathOf(person) + "/undo?item=2",
		"/reports/headcount", "/reports/relocations", "/reports/data-quality",
	} {
		pages = append(pages, c.open(path))
	}
	for _, p := range pages {
		equal(t, "elements made of text on "+p.path, 0, len(p.shows(markup).all("mark")))
	}
}

func TestBadInputGetsAClearAnswer(t *testing.T) {
	s, ada, form := moveForm(t)
	const unreadable, missing = "This request cannot be read", "Page not found"
	nobody := "/people/" + uuid.NewString()

	for _, c := range []struct {
		path   string
		status int
		text   string
	}{
		{"/people?after=nonsense", 400, unreadable},
		{"/addresses?sort=since&before=W10", 400, unreadable},
		{"/reports/headcount?after=nonsense", 400, unreadable},
		{"/reports/relocations?after=nonsense", 400, unreadable},
		{"/reports/data-quality?after=nonsense", 400, unreadable},
		{"/people?q=a%00b", 400, unreadable},
		{"/people?department=%ff", 400, unreadable},
		{"/people?q=%zz", 400, unreadable},
		{"/people?q=" + strings.Repeat("a", 201), 400, "Use at most 200 characters."},
		{"/people?sort=height", 400, "“height” is not one of the choices."},
		{"/people?country=Atlantis", 400, "“Atlantis” is not a known country."},
		{"/addresses?on=soon", 400, "“soon” is not a date."},
		{"/addresses?on=03/04/2026", 400, "could be read either way"},
		{"/addresses?on=1899-12-31", 400, "1900 or later"},
		{"/reports/headcount?on=2026-02-30", 400, "The calendar has no day"},
		{"/reports/moves?from=2026&until=2025", 400, "The period ends before it begins."},
		{"/reports/relocations?from=soon", 400, "“soon” is not a date."},
		{"/progress?position=-1", 400, unreadable},
		{"/freshness?position=99999999999999999999", 400, unreadable},
		{"/people/42", 404, missing},
		{"/people/%00", 404, missing},
		{nobody, 404, missing},
		{nobody + "/move", 404, missing},
		{pathOf(ada) + "/correct-address?item=" + uuid.NewString(), 404, missing},
		{pathOf(ada) + "/retract-move?item=nonsense", 404, missing},
		{pathOf(ada) + "/correct-details?item=soon", 404, missing},
		{pathOf(ada) + "/undo?item=2", 404, missing},
		{pathOf(ada) + "/undo?item=-1", 404, missing},
		{"/reports/salaries", 404, missing},
	} {
		form.get(c.path).is(c.status).shows(c.text)
	}

	valid := inKiel("on", "2026-03-01")
	with := func(name, value string) *page { return form.submit(inKiel("on", "2026-03-01", name, value)...) }
	with("street", "Hafen\x00straße").is(422).shows("characters that cannot be read")
	with("city", "K\xffel").is(422).shows("characters that cannot be read")
	with("reason", strings.Repeat("a", 300<<10)).is(413).shows("Too much text")
	with("on", "9999-01-01").is(422).shows("no later than 15 Jun 2031")
	with("version", "nonsense").is(409).shows("Your typing is kept.")
	with("version", "99").is(409).shows("Your typing is kept.")
	form.send(http.MethodPost, form.path, "street=%zz").is(400).shows(unreadable)
	form.send(http.MethodPost, nobody+"/move", form.fields(valid...).Encode()).is(404).shows(missing)
	form.send(http.MethodDelete, form.path, "").is(405).shows("Nothing was saved.")

	s.recorded("PersonRegistered")
	if log := s.log.String(); strings.Contains(log, "level=ERROR") {
		t.Errorf("bad input is logged as the server's fault:\n%s", log)
	}
}

func TestEveryFormCopesWithAnEmptyPost(t *testing.T) {
	s, ada, _ := moveForm(t)
	admin := s.clientOf(s.user(account.Admin))

	for _, command := range personCommands(t) {
		path := pathOf(ada) + "/" + command
		if command == "register" {
			path = "/people/new"
		}
		if p := admin.send(http.MethodPost, path, ""); p.status != http.StatusConflict {
			p.is(http.StatusUnprocessableEntity).shows("Not saved")
		}
	}
	s.recorded("PersonRegistered")
}
