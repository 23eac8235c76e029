package web_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"domicile/commands"
	"domicile/internal/listing"
	"domicile/internal/testing/apptest"
)

// rowsOnAllPages follows the pager to its end.
func (p *page) rowsOnAllPages() int {
	rows := len(p.all("scope=row"))
	for _, next := range p.all("rel=next") {
		rows += p.open(attribute(next, "href")).rowsOnAllPages()
	}
	return rows
}

func numberIn(t *testing.T, n *html.Node) int {
	t.Helper()
	number, err := strconv.Atoi(strings.Fields(textOf(n))[0])
	apptest.Must(t, err)
	return number
}

// restless adds what makes a count and a list differ, if they go by different rules.
func (s *site) restless() {
	s.t.Helper()
	s.fill()
	s.Move(s.Move(s.Move(s.Register("Dan", "Ash", apptest.Ulm), apptest.Kiel, "2025-03-01"), apptest.Bonn, "2025-03-31"), apptest.Graz, "2026-06-15")

	shouted, nextDoor := apptest.Kiel, apptest.Kiel
	shouted.City, nextDoor.Street = "KIEL", "Hafenstraße 4"
	s.Register("Eva", "Stein", shouted)
	s.Send(commands.EndEmployment{Target: apptest.After(s.Move(s.Register("Flo", "Neu", apptest.Kiel), nextDoor, "2025-03-15")), On: "2026-01-31"})
	s.Send(commands.RegisterPerson{FamilyName: "Starter", HiredOn: "2026-08-01", Address: apptest.Kiel})
	s.Send(commands.RegisterPerson{FamilyName: "Late", Address: apptest.Ulm, Since: "2026-03-01"})
	gone := s.Send(commands.EndEmployment{Target: apptest.After(s.Register("Gus", "Rehire", apptest.Bonn)), On: "2025-12-31"})
	s.Send(commands.ResumeEmployment{Target: apptest.After(gone), On: "2026-10-01"})
	s.Send(commands.RetractRegistration{Target: apptest.After(s.Move(s.Register("Hal", "Mistake", apptest.Bonn), apptest.Kiel, "2025-03-01"))})

	typist := s.Register("Ida", "Moss", apptest.Graz)
	for i := range 53 { // more than a page
		mended := apptest.Graz
		mended.Street = "Murgasse " + strconv.Itoa(10+i)
		typist = s.Send(commands.CorrectAddress{Target: apptest.After(typist), Wording: s.Person(typist.Person).Timeline()[0].ID.String(), Address: mended})
	}
	s.CatchUp()
}

func TestEveryFigureOfEveryReportLeadsToJustThatManyRows(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.restless()
	c := s.client()

	// A report takes those of these filters that it has.
	views := []string{"", "country=DE", "country=AT&scope=between", "on=2026-02-01&from=2025-03-10&until=2025-03-20", "on=2027-01-01&from=2026&scope=between"}
	for _, report := range listing.Reports {
		if report.Describe().Name == listing.Duplicates.Name { // it lists pairs, and counts nothing
			continue
		}
		followed := 0
		for _, view := range views {
			p := c.open(report.Describe().Path + "?" + view)
			for _, cell := range p.all("class=number") {
				if cell.Data != "th" && textOf(cell) != "0" && len(within(cell, "class=figure")) == 0 {
					t.Errorf("%s has the figure %s, which leads nowhere", p.path, textOf(cell))
				}
			}
			for _, figure := range p.all("class=figure") {
				followed++
				want, list := numberIn(t, figure), c.open(attribute(figure, "href"))
				equal(t, "the rows of "+list.path+" from "+p.path, want, list.rowsOnAllPages())
				equal(t, "its count", want, numberIn(t, list.all("data-announce=")[0]))
				equal(t, "its file's rows", want, strings.Count(list.csv(), "\r\n")-1)
			}
			// A headline that is no link counts the first table below it.
			for _, headline := range within(p.all("class=figures")[0], "strong") {
				if rows := 0; len(within(headline, "a")) == 0 {
					if tables := p.all("tbody"); len(tables) > 0 {
						rows = len(within(tables[0], "tr"))
					}
					equal(t, "the rows below "+textOf(headline)+" on "+p.path, numberIn(t, headline), rows)
				}
			}
		}
		if followed < len(views) {
			t.Errorf("%s has only %d figures: give it something to count", report.Describe().Name, followed)
		}
	}
}

func TestTheStartPageLeadsToAllThatItCounts(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	for i := range 9 {
		s.Move(s.Move(s.Register("Ada", "Quill"+strconv.Itoa(i), apptest.Bonn), apptest.Ulm, "2026-06-15"), apptest.Kiel, "2026-06-16")
	}
	s.Send(commands.EndEmployment{Target: apptest.After(s.Register("Ben", "Quill", apptest.Bonn)), On: "2026-01-31"})
	c := s.client()
	follow := func(p *page, text string) *page {
		for _, link := range p.all("a") {
			if textOf(link) == text {
				return c.open(attribute(link, "href"))
			}
		}
		t.Fatalf("%s has no link %q", p.path, text)
		return nil
	}

	equal(t, "the planned moves", 9, follow(c.open("/"), "See all planned moves").shows("9 moves").rowsOnAllPages())
	equal(t, "the people found", 10, follow(c.open("/?q=quill").shows("10 people"), "Show all in the employee list").rowsOnAllPages())
}

func TestWhoIsErasedIsBehindNoFigureEvenBeforeTheWorkerHasRun(t *testing.T) {
	o := newFactOffice(t)
	ada := o.fill()
	paths := []string{"/reports/movers", "/reports/corrections"}
	for _, path := range paths {
		o.admin.open(path).shows("Quill")
		o.api(http.MethodGet, path, nil).shows(`"family_name":"Quill"`)
	}
	o.Send(commands.ErasePerson{Target: apptest.After(ada)})
	for _, path := range paths {
		o.admin.open(path).hides("Quill")
	}
}
