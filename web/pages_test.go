package web_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
)

// fill gives every list, report and badge something to show, and returns the person with the richest page.
// The office's day must be in June 2026.
func (s *site) fill() commands.Receipt {
	s.t.Helper()
	doubtful := commands.Options{AcceptWarnings: true}
	s.Register("Ben", "Ostrow", commands.Address{})
	s.Send(commands.EndEmployment{Target: apptest.After(s.Register("Cleo", "Marsh", apptest.Ulm)), On: "2026-12-31"})
	s.Send(commands.RegisterPerson{
		Options: doubtful, GivenName: "Maximiliane-Friederike", FamilyName: "Schwarzenberg-Hohenlohe-Waldenburg",
		Email: "maximiliane.friederike.schwarzenberg.hohenlohe@localhost", Department: "Qualitätssicherungsabteilung",
		Address: commands.Address{Street: "Donaudampfschifffahrtsgesellschaftsstraße 100", PostalCode: "1", City: "Llanfairpwllgwyngyllgogerychwyrndrobwll", Country: "GB"},
	})

	ada := s.Move(s.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2025-03-01")
	home, renamed := s.Person(ada.Person).Timeline()[1].ID.String(), apptest.Kiel
	renamed.Street = "Hafenstraße 20"
	ada = s.Send(commands.CorrectAddress{Target: apptest.After(ada), Wording: home, Address: renamed})
	renamed.Street = "Fördeufer 20"
	ada = s.Send(commands.RenameAddress{Target: apptest.After(ada), Residence: home, Address: renamed, On: "2026-01-01"})
	ada = s.Send(commands.Transfer{Target: apptest.After(ada), Department: new("Legal"), On: "2026-02-01"})
	ada = s.Send(commands.Undo{Target: apptest.After(ada), Change: ada.Version})
	ada = s.Move(ada, apptest.Graz, "2026-09-01")
	s.CatchUp()
	return ada
}

// fillRequests gives the person of [site.fill] an amended, a declined and an overtaken request, and returns the last.
func (s *site) fillRequests(person commands.Receipt, employee uuid.UUID) uuid.UUID {
	s.t.Helper()
	ask := func(on string) commands.RequestTarget {
		target := apptest.After(person)
		target.Actor, target.Reason = employee, "Closer to my parents"
		request := s.Do(commands.RequestMove{Target: target, Address: apptest.Ulm, On: on})
		return commands.RequestTarget{Request: request.ID, Options: commands.Options{Actor: s.user(account.Editor), Reason: "As we discussed"}}
	}
	s.Do(commands.DeclineRequest{RequestTarget: ask("2026-10-01")})
	s.Do(commands.ApproveRequest{RequestTarget: ask("2026-11-01"), Version: person.Version, On: new("2026-11-02")})
	person.Version++
	open := ask("2026-07-01")
	s.Move(person, apptest.Bonn, "2027-01-01")
	return open.Request
}

// The client fails on any page that lacks a text.
func TestEveryLinkLeadsToAWholePage(t *testing.T) {
	for _, language := range []string{"en", "de"} {
		t.Run(language, func(t *testing.T) {
			s := serve(t, apptest.On("2026-06-15"))
			reaches := func(user uuid.UUID, paths ...string) {
				c := s.clientOf(user)
				c.open("/account?lang=" + language)
				visited := crawl(c, language)
				for _, path := range paths {
					if !visited[path] {
						t.Errorf("no link leads to %s", path)
					}
				}
			}
			reaches(s.user(account.Admin), "/people/new", "/requests", "/accounts/new", "/tokens/new")

			ada := s.fill()
			employee := s.employee(ada)
			reaches(employee, "/me/request-move", "/me/request-correction", "/account")

			request := "/requests/" + s.fillRequests(ada, employee).String()
			token := s.Do(commands.CreateToken{Program: "Payroll", Role: string(account.Viewer)}).Tokens[0]
			reaches(employee, "/me"+request+"/withdraw")
			imported := s.Import("Name\nKim Ash\n", importer.Answers{}).Batch
			reaches(s.user(account.Viewer), pathOf(ada), "/requests", "/imports/"+imported.String())
			reaches(s.user(account.Editor), "/reports/data-quality", pathOf(ada)+"/reinstate-transfer", request+"/approve", request+"/decline")
			reaches(s.user(account.Admin), "/accounts/"+employee.String()+"/disable", "/accounts/invite-employees", "/tokens/"+token.ID.String()+"/revoke")
		})
	}
}

// No link on a page leads to these.
func TestThePagesBeforeSignInAreWhole(t *testing.T) {
	s := serve(t)
	setUp, err := s.Vault.NewSetupLink(t.Context())
	apptest.Must(t, err)
	invitation := s.Do(commands.Invite{UserName: "noor", Role: string(account.Viewer)}).Tokens[0]

	for _, language := range []string{"en", "de"} {
		for _, path := range []string{"/login", setUp.Link(""), invitation.Link("")} {
			s.stranger().open(path + "?lang=" + language).isWhole(language)
		}
	}
}

func (p *page) isWhole(language string) *page {
	p.t.Helper()
	equal(p.t, "the language of "+p.path, language, attribute(p.all("html")[0], "lang"))
	equal(p.t, "the headings of "+p.path, 1, len(p.all("h1")))
	return p
}

// crawl opens each page that a link leads to, with the first query that it meets.
func crawl(c *client, language string) map[string]bool {
	c.t.Helper()
	visited := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		if strings.Contains(queue[0], "/export?") {
			c.get(queue[0]).isFile()
			continue
		}
		p := c.open(queue[0]).isWhole(language)
		visited[p.path] = true // after a redirect, or its link to the other language would be followed
		for _, link := range p.links() {
			if path, _, _ := strings.Cut(link, "?"); !visited[path] && !strings.HasPrefix(path, "/api/") {
				visited[path], queue = true, append(queue, link)
			}
		}
	}
	return visited
}

func TestEveryListAndReportSaysHowCurrentItIs(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	c := s.client()
	ada := s.fill()

	for _, path := range []string{
		"/", "/?q=ada", "/people", "/addresses", pathOf(ada), "/reports/moves", "/reports/headcount", "/reports/relocations", "/reports/data-quality",
	} {
		c.open(path).shows("contains changes up to 15 Jun 2026, 13:59:59 CEST")
	}
	c.open("/people?lang=de").shows("Diese Liste enthält alle Änderungen, die bis zum 15.06.2026 13:59:59 MESZ eingetragen wurden.")
}

func TestAChosenLanguageOutranksAcceptLanguage(t *testing.T) {
	c := serve(t).client()
	language := func(path, wish string) string {
		return attribute(c.get(path, "Accept-Language", wish).is(http.StatusOK).all("html")[0], "lang")
	}

	equal(t, "for a French browser", "en", language("/people", "fr"))
	equal(t, "for an Austrian browser", "de", language("/people", "de-AT,en;q=0.5"))
	equal(t, "on choosing", "en", language("/people?lang=en", "de"))
	equal(t, "from then on", "en", language("/addresses", "de"))
}

func TestAnEmployeeCanAskToCorrectAPlannedAddress(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada := s.Move(s.Send(adaQuill), apptest.Kiel, "2026-09-01")
	c := s.clientOf(s.employee(ada))
	link := "/me/request-correction?item=" + s.Person(ada.Person).Timeline()[1].ID.String()

	if !slices.Contains(c.open("/me").links(), link) {
		t.Fatalf("no link leads to %s", link)
	}
	c.open(link).submit("street", "Hafenstraße 21").is(http.StatusOK).shows("A correction of the address in Kiel.").hides(link)
}
