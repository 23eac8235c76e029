package api_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func (a answer) holds(lines int, parts ...string) answer {
	a.t.Helper()
	body := a.is(200).Body.String()
	for _, part := range parts {
		if !strings.Contains(body, part) {
			a.t.Errorf("%s lacks %q: %s", a.to, part, body)
		}
	}
	if strings.Count(body, "\r\n") != lines {
		a.t.Errorf("%s should have %d lines: %s", a.to, lines, body)
	}
	return a
}

func TestAnExportTakesItsListsFilters(t *testing.T) {
	c := open(t)
	c.register("Quill")
	moved := c.Move(c.Register("Ben", "Ostrow", apptest.Ulm), apptest.Graz, "2026-03-01")

	c.get("/people/export").holds(3, "\ufeffnumber,given_name,").hasHeader("Content-Type", "text/csv; charset=utf-8")
	c.get("/people/export?q=quill&separator=%3B").holds(2, ";Ada;Quill;")
	c.get("/addresses/export?on=2026-01-01&q=ulm&separator=tab").holds(2, "\tUlm\t")
	c.get("/people/export?format=xlsx").is(200).hasHeader("Content-Disposition", `attachment; filename="people-2026-06-15-135959.xlsx"`)
	if stamp := c.get("/people/export?country=FR").holds(1).Header().Get("Domicile-Changes-Up-To"); !strings.HasPrefix(stamp, "2026-06-15T14:00:00") {
		t.Errorf("a file without rows has the stamp %q", stamp)
	}

	c.StartWorker()
	c.get("/reports/relocations/export?country=AT&min_position="+strconv.FormatInt(moved.Position, 10)).holds(2, "DE,Ulm,AT,Graz,1,")
}

func TestOnlyAnExportThatHappensIsListed(t *testing.T) {
	c := open(t)
	c.register("Quill")
	viewer := c.as(account.Viewer)

	viewer.get("/people/export?separator=x&country=Atlantis").is(422, "errors.*.field=country separator")
	viewer.get("/people/export?format=pdf").is(422, "errors.*.field=format")
	viewer.get("/people/export?limit=5").is(422)
	viewer.call(http.MethodHead, "/people/export", "").is(405)
	viewer.get("/people/export?q=quill").is(200)

	c.get("/exports").is(200, "items.*.list=people", "items.0.by.name=viewer-script", "items.0.format=csv",
		"items.0.filtered=true", "items.0.rows=1", "items.0.exported_at=2026-06-15T12:00:00Z")
}
