package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/apptest"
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

// The client fails on any page that lacks a text.
func TestEveryLinkLeadsToAWholePage(t *testing.T) {
	for _, language := range []string{"en", "de"} {
		t.Run(language, func(t *testing.T) {
			s := serve(t, apptest.On("2026-06-15"))
			c := s.client()
			c.open("/?lang=" + language)

			crawl(c, language)
			ada := s.fill()
			visited := crawl(c, language)

			for _, path := range []string{"/reports/data-quality", pathOf(ada) + "/reinstate-transfer"} {
				if !visited[path] {
					t.Errorf("no link leads to %s", path)
				}
			}
		})
	}
}

// crawl opens each path that a link leads to, with the first query that it meets.
func crawl(c *client, language string) map[string]bool {
	c.t.Helper()
	visited := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		p := c.open(queue[0])
		equal(c.t, "the language of "+p.path, language, attribute(p.all("html")[0], "lang"))
		equal(c.t, "the headings of "+p.path, 1, len(p.all("h1")))
		for _, link := range p.links() {
			if path, _, _ := strings.Cut(link, "?"); !visited[path] {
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
		c.open(path).shows("contains changes up to 15 Jun 2026, 14:00:00 CEST")
	}
	c.open("/people?lang=de").shows("Diese Liste enthält alle Änderungen, die bis zum 15.06.2026 14:00:00 MESZ eingetragen wurden.")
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
