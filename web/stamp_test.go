package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestAStampNamesNoSecondInWhichAChangeMayYetBeRecorded(t *testing.T) {
	s := serve(t, apptest.Clock(func() time.Time { return time.Date(2026, 6, 15, 1, 11, 36, 400_000_000, time.UTC) }))
	ada := s.Register("Ada", "Quill", apptest.Bonn)
	c := s.client()
	s.CatchUp()

	for _, path := range []string{"/people", "/addresses", pathOf(ada), "/reports/headcount", "/changes"} {
		c.open(path).shows("changes up to 15 Jun 2026, 03:11:35 CEST", "Plus what had just been saved.")
	}
	c.open("/freshness?position=" + c.open("/people").position()).shows(`"text":"15 Jun 2026, 03:11:35 CEST"`)
	file := c.open("/people/export?format=csv").shows("2026-06-15T03:11:36.4")
	equal(t, "the file's name", `attachment; filename="people-2026-06-15-031135.csv"`, file.header.Get("Content-Disposition"))

	s.Move(ada, apptest.Kiel, "2026-03-01")
	c.open(pathOf(ada)).shows("Moved to Kiel", "03:11:36")
	c.open("/addresses?known_at=2026-06-15+03:11:35").hides("just been saved")
}

func (p *page) position() string { return attribute(p.all("class=freshness")[0], "data-position") }

// passTime moves the seal on, as a server would have a while after the last change.
func (s *site) passTime() {
	s.Exec(`UPDATE seal SET sealed_at = (SELECT max(recorded_at) FROM events) + interval '11 seconds'`)
}

func TestWithoutAWorkerTheReportsSaySinceWhenTheyStandStill(t *testing.T) {
	s := serve(t, apptest.On("2020-06-15"))
	ada := s.Register("Ada", "Quill", apptest.Bonn)
	admin, api := s.clientOf(s.user(account.Admin)), s.program()
	saved := admin.open(pathOf(ada) + "/move").fields(inKiel("on", "2020-03-01")...)
	answer := admin.send(http.MethodPost, pathOf(ada)+"/move", saved.Encode(), "Accept", "application/json").is(http.StatusOK)
	_, location, _ := strings.Cut(strings.TrimSuffix(answer.source, "\"}\n"), `"location":"`)
	admin.open("/reports/moves").shows("still being added")
	api.read("/api/v1/reports/moves").hides("still_since")

	ben := s.Register("Ben", "Ostrow", apptest.Ulm)
	_, err := s.Commands.Send(t.Context(), commands.ErasePerson{Target: commands.Target{Person: ben.Person, Version: ben.Version}})
	apptest.Must(t, err)

	s.passTime()

	const since = "stood still since 15 Jun 2020, 14:00:00 CEST"
	for _, path := range []string{"/reports/moves", "/addresses?known_at=2020-06-15", location, "/status"} {
		admin.open(path).shows(since).hides("still being added", "catching up")
	}
	admin.get(pathOf(ben)).shows(since).hides("still being cleared")
	admin.open("/reports/moves?lang=de").shows("Die Berichte stehen seit dem 15.06.2020 14:00:00 MESZ still.")
	api.read("/api/v1/reports/moves").shows(`"still_since":"2020-06-15T12:00:00`)
	api.read("/api/v1/status").shows(`"still_since":"2020-06-15T12:00:00`)

	s.CatchUp()
	admin.open("/reports/moves?lang=en").hides("stood still")
	api.read("/api/v1/reports/moves").hides("still_since")
}

func TestBrowserASaveLearnsThatTheReportsStandStill(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	tab := s.tab()
	s.typeMove(tab)
	tab.Submit("Record the move")
	tab.Expect("The reports are still catching up")

	s.passTime()
	tab.Expect("Saved. The reports do not show it: they have stood still since 15 Jun 2026")
	tab.Screenshot("saved")
	tab.ExpectExactly("[data-latest]")

	report := s.tab()
	report.Open("/reports/moves?lang=de")
	report.Expect("Die Berichte stehen seit dem 15.06.2026")
	report.Screenshot("report")

	s.StartWorker()
	tab.Expect("Saved. Lists and reports show the change.")
}
