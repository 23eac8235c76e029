package web_test

import (
	"net/http"
	"strings"
	"testing"

	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// makeReadOnly is what a hosted PostgreSQL does when its disk fills up. Its end leaves the register's sessions read-only.
func (s *site) makeReadOnly() (end func()) {
	s.alterDatabase("SET default_transaction_read_only = on")
	s.Pool.Reset()
	return func() { s.alterDatabase("RESET default_transaction_read_only") }
}

func TestADatabaseThatCannotWriteIsNamedReadFromAndRecoveredFrom(t *testing.T) {
	for _, c := range []struct {
		code, words string
		begin       func(*site) (end func())
	}{
		{"database.read_only", "is read-only", (*site).makeReadOnly},
		{"database.full", "disk", func(s *site) func() { return s.failInserts("events", "true", "disk_full") }},
	} {
		t.Run(c.code, func(t *testing.T) {
			s, _, form := moveForm(t)
			admin, api, typed := s.clientOf(s.user(account.Admin)), s.program(), inKiel("on", "2026-03-01")
			api.register("before").is(http.StatusCreated)
			s.Exec(`UPDATE tokens SET used_at = now() - interval '5 minutes'`) // so that each request would note its use
			end := c.begin(s)

			kept := form.submit(typed...).is(http.StatusServiceUnavailable).shows("Not saved", c.words, "Your typing is kept.").hides("has not confirmed").holds(typed...)
			api.register("during").is(http.StatusServiceUnavailable).shows(`"code":"` + c.code)
			api.register("before").is(http.StatusCreated)
			form.open("/people").shows("Quill, Ada").get("/people/export?format=csv").is(http.StatusServiceUnavailable).shows(c.words).hides("tries again")
			api.read("/api/v1/people").is(http.StatusOK).shows("Quill")
			admin.open("/status").shows("Changes cannot be saved", c.words).hides("Everything is running")
			api.read("/api/v1/status").shows(`"cannot_write":"` + c.code)
			api.read("/metrics").shows("domicile_database_up 1", "domicile_database_writable 0")
			s.stranger().open("/readyz").shows("cannot write")

			end()
			apptest.Eventually(t, "saves work again", func() bool { return kept.submit().status == http.StatusOK })
			apptest.Eventually(t, "the status says so", func() bool { return strings.Contains(api.read("/api/v1/status").source, `"cannot_write":null`) })
			s.recorded("PersonRegistered", "PersonRegistered", "PersonMoved")
		})
	}
}

func TestBrowserASaveThatTheDatabaseRefusesIsNotSentForever(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.tab()
	tab.Open("/people/new")
	tab.Fill("Family name", "Quill")
	end := s.failInserts("events", "true", "disk_full")

	tab.Press("Register the person")
	tab.Expect("Not saved", "no room left on its disk")
	tab.Screenshot("refused")

	end()
	tab.Press("Register the person")
	tab.Expect("Saved.")
	s.recorded("PersonRegistered")
}

func TestAReportThatFindsTheDiskFullSaysSoAndResumes(t *testing.T) {
	s := serve(t)
	admin, api := s.clientOf(s.user(account.Admin)), s.program()
	end := s.failInserts("headcount", "true", "disk_full")
	s.Register("Ada", "Quill", apptest.Bonn)
	s.StartWorker()
	metric := func(line string) func() bool {
		return func() bool { return strings.Contains(api.read("/metrics").source, line) }
	}

	apptest.Eventually(t, "the report fails", metric(`domicile_report_failing{name="headcount"} 1`))
	apptest.Eventually(t, "the cause is known", metric("domicile_database_writable 0"))
	admin.open("/status").shows("Changes cannot be saved", "the database's disk is full")

	end()
	apptest.Eventually(t, "it has resumed", metric("domicile_database_writable 1"))
}
