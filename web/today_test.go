package web_test

import (
	"net/http"
	"testing"

	"domicile/internal/apptest"
)

func TestDateFieldsAndFiltersTakeToday(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	c := s.client()
	s.Register("Ada", "Quill", apptest.Bonn)

	for _, today := range []string{"today", "+Heute+"} {
		for _, path := range []string{
			"/addresses?on=", "/addresses?known_at=", "/reports/headcount?on=", "/reports/relocations?from=", "/reports/moves?until=",
			"/changes?from=", "/handovers/preview?through=", "/repairs/rename?preview=true&country=DE&city=Bonn&street=Lindenweg&new_street=Allee&on=",
		} {
			c.open(path + today).shows("15 Jun 2026")
		}
	}
	c.open("/addresses?known_at=heute+14:00")

	person := c.open("/people/new").submit("family_name", "Marsh", "hired_on", "heute").is(http.StatusOK)
	c.open(linkTo(person, "transfer")).submit("department", "Legal", "on", "Today").is(http.StatusOK)
	equal(t, "the day of hiring", []string{"2026-06-15"}, s.Strings(`SELECT data->>'hired_on' FROM events WHERE data->>'hired_on' IS NOT NULL`))
}

func TestTodayIsNoDateInAFile(t *testing.T) {
	c := serve(t).client()

	c.upload("staff.csv", "Name;Hired on\nAda Quill;today\n").step("columns", "field=name&field=hired_on").shows("1 refused")
}
