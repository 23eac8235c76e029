package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/domain/custom"
	"domicile/internal/testing/apptest"
)

func (s *site) declare(order string) {
	s.t.Helper()
	s.clientOf(s.user(account.Admin)).open("/settings").submit("date_order", order).is(http.StatusOK).shows("Saved.").holds("date_order", order)
}

func TestTheOfficesDateOrderHoldsInFormsAndFilters(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	ada, c := s.Register("Ada", "Quill", apptest.Bonn), s.client()
	own := s.clientOf(s.employee(s.Register("Ben", "Ostrow", apptest.Ulm)))
	const rename = "/repairs/rename?preview=true&country=DE&city=Ulm&new_city=Oberulm&on=01/02/2027"
	filters := []string{
		"/addresses?on=01/02/2027", "/addresses?known_at=01/02/2026+14:30", "/reports/moves?from=01/02/2027", "/reports/headcount?on=01/02/2027",
		"/changes?from=01/02/2026", "/handovers/preview?through=01/02/2027", rename,
	}
	refusedEverywhere := func() {
		t.Helper()
		c.open(pathOf(ada) + "/move").hides("01/02/2027").submit(inKiel("on", "01/02/2027")...).is(http.StatusUnprocessableEntity).shows("either way")
		for _, path := range filters {
			c.get(path).shows("either way")
		}
	}
	refusedEverywhere()

	s.declare("dmy")
	move := c.open(pathOf(ada) + "/move").shows("01/02/2027 means 1 February.")
	move.submit(inKiel("on", "04/25/2027")...).is(http.StatusUnprocessableEntity).shows("the day comes first").holds("on", "04/25/2027")
	move.submit(inKiel("on", "01/02/2027")...).is(http.StatusOK).shows("Moving to Kiel on 1 Feb 2027")
	own.open("/me/request-move").submit(inKiel("on", "03/04/2027")...).is(http.StatusOK).shows("3 Apr 2027")
	c.open(linkTo(c.open("/requests"), "approve")).submit("on", "04/05/2027").is(http.StatusOK)
	equal(t, "the days of the moves", []string{"2027-02-01", "2027-05-04"}, s.Strings(`SELECT since::text FROM residences WHERE is_move ORDER BY 1`))
	for _, path := range filters {
		c.open(path).shows("1 Feb 202")
	}
	c.open("/addresses?on=01/02/2027").shows("Kiel", "DD/MM/YYYY")

	s.declare("mdy")
	c.open("/addresses?on=01/02/2027").shows("2 Jan 2027", "MM/DD/YYYY").hides("Kiel")
	c.open("/addresses?on=01.02.2027").shows("1 Feb 2027")
	c.get("/addresses?on=25/04/2027").is(http.StatusBadRequest).shows("the month comes first")

	s.declare("none")
	refusedEverywhere()
}

func TestAWrongDateOrderIsRefusedAndChangesNothing(t *testing.T) {
	s := serve(t)
	s.declare("dmy")
	admin := s.clientOf(s.user(account.Admin))
	for _, wrong := range []string{"", "ymd"} {
		admin.open("/settings").submit("date_order", wrong).is(http.StatusUnprocessableEntity).shows("Choose how dates are read.")
	}
	admin.open("/settings?stored=mdy").holds("date_order", "dmy").hides("Saved.")
}

func TestAnImportTakesTheOfficesOrderOnlyIfItsFileSettlesNone(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.declare("dmy")
	preview := func(rows string) *page {
		return s.client().upload("staff.csv", "Name;Hired on\nAda Quill;03/04/2020\n"+rows).step("columns", "field=name&field=hired_on")
	}
	open := preview("Ben Ostrow;05/06/2020\n").shows("03/04/2020 is read as 3 Apr 2020", "5 Jun 2020").hides("05/06/2020 is read as")
	open.submit("date_order", "mdy").shows("4 Mar 2020").hides("is read as")
	preview("Ben Ostrow;06/25/2020\n").shows("4 Mar 2020").hides("is read as")
}

func TestEveryDateFieldHasACalendar(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Do(commands.DefineField{Label: "Permit until", Kind: custom.Date})
	ada, admin := s.Move(s.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-01-01"), s.clientOf(s.user(account.Admin))
	s.CatchUp()
	dated, found := regexp.MustCompile(`(^|_)(on|from|until|through|since|at)$`), map[string]bool{}
	for _, r := range s.routes() {
		if r.method != http.MethodGet || strings.HasSuffix(r.pattern, "/export") {
			continue
		}
		p := admin.staying().get(r.at(ada.Person))
		for _, input := range p.all("type=text") {
			if name := attribute(input, "name"); dated.MatchString(name) {
				if found[name] = true; len(p.all("id="+name+"-calendar")) != 1 {
					t.Errorf("the field %s of %s has no calendar", name, r.pattern)
				}
			}
		}
	}
	for _, name := range []string{"on", "born_on", "custom.permit_until", "through", "known_at", "from"} {
		if !found[name] {
			t.Errorf("the walk has met no field %s", name)
		}
	}
}

func TestAFormThatNamedAnotherDateOrderSwapsNoDayAndMonth(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	admin := s.clientOf(s.user(account.Admin))
	admin.open("/settings").hides("Last changed")
	s.declare("dmy")
	move := s.client().open(pathOf(s.Register("Ada", "Quill", apptest.Bonn)) + "/move").shows("means 1 February")
	s.declare("mdy")

	again := move.submit(inKiel("on", "01/02/2027")...).is(http.StatusUnprocessableEntity).shows("either way", "means 2 January")
	again.submit("on", "02/01/2027").is(http.StatusOK).shows("Moving to Kiel on 1 Feb 2027")
	admin.open("/settings").shows("Last changed").hides("command line")
}
