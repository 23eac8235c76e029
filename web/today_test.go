package web_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"domicile/internal/importer"
	"domicile/internal/testing/apptest"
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
	c.open(linkTo(person, "transfer")).submit("department", "Legal", "on", "Today").adding().is(http.StatusOK)
	equal(t, "the day of hiring", []string{"2026-06-15"}, s.Strings(`SELECT data->>'hired_on' FROM events WHERE data->>'hired_on' IS NOT NULL`))
}

func TestTodayIsNoDateInAFile(t *testing.T) {
	c := serve(t).client()

	c.upload("staff.csv", "Name;Hired on\nAda Quill;today\n").step("columns", "field=name&field=hired_on").shows("1 refused")
}

func TestAPreviewForTodayKeepsItsDayPastMidnight(t *testing.T) {
	clock, midnight := beforeMidnight()
	s := serve(t, clock)
	s.Import(numbered(may), importer.Answers{})
	c := s.client()
	renaming := c.open("/repairs/rename?preview=true&country=AT&city=Graz&street=Murgasse&new_street=Allee&on=today")
	moves := c.preview(strings.Split(june, "2;Ben")[0]).submit("changes", "move", "on", "heute").holds("on", "30 Jun 2026")

	midnight()
	renaming.press("Rename for 1 person").is(http.StatusOK)
	moves.imports().shows("The import is finished")
	s.awaitBatches()

	days := s.Strings(`SELECT data->>'on' FROM events WHERE type IN ('AddressRenamed', 'PersonMoved')`)
	equal(t, "the days", []string{"2026-06-30", "2026-06-30"}, days)
}

// beforeMidnight holds the office's clock at 23:59 on 30 June 2026, until pass is called.
func beforeMidnight() (_ apptest.Option, pass func()) {
	var now atomic.Pointer[time.Time]
	now.Store(new(time.Date(2026, time.June, 30, 21, 59, 0, 0, time.UTC)))
	return apptest.Clock(func() time.Time { return *now.Load() }), func() { now.Store(new(now.Load().Add(2 * time.Minute))) }
}
