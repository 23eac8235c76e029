package web_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/internal/testing/apptest"
)

// cutDatabase ends the register's connections, and admits no new ones until restore is called.
func (s *site) cutDatabase() (restore func()) {
	s.t.Helper()
	config, err := pgx.ParseConfig(s.URL)
	apptest.Must(s.t, err)
	name := config.Database
	config.Database = "postgres"
	admin, err := pgx.ConnectConfig(s.t.Context(), config)
	apptest.Must(s.t, err)
	s.t.Cleanup(func() { _ = admin.Close(context.WithoutCancel(s.t.Context())) })
	exec := func(sql string, args ...any) {
		_, err := admin.Exec(s.t.Context(), sql, args...)
		apptest.Must(s.t, err)
	}

	exec("ALTER DATABASE " + name + " ALLOW_CONNECTIONS false")
	exec("SELECT pg_terminate_backend(pid, $2) FROM pg_stat_activity WHERE datname = $1", name, apptest.Patience.Milliseconds())
	return func() {
		exec("ALTER DATABASE " + name + " ALLOW_CONNECTIONS true")
		s.Pool.Reset()
	}
}

func TestWithTheDatabaseAwayAFormKeepsItsTyping(t *testing.T) {
	s, _, form := moveForm(t)
	typed := inKiel("on", "1 Mar 2026", "reason", "Told by phone", "before_first", "true")
	restore := s.cutDatabase()

	kept := form.submit(typed...).is(http.StatusServiceUnavailable).shows("Not confirmed yet", "Your typing is kept.")
	equal(t, "the fields, with the key", form.fields(typed...), kept.fields())
	form.get("/people").is(http.StatusServiceUnavailable).shows("The register is unavailable")

	restore()
	kept.submit().is(http.StatusOK).shows("Moved to Kiel on 1 Mar 2026.")
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestTheLogHoldsNoPersonalData(t *testing.T) {
	s, ada, form := moveForm(t)
	useEverything := func() {
		form.get("/people?q=Quill")
		form.get("/addresses?q=Quill&on=Quill")
		form.get("/Quill")
		form.get(pathOf(ada))
		form.submit(inKiel("on", "Quill")...)
		form.submit(inKiel("on", "2026-03-01", "reason", "Divorce")...)
	}

	// PostgreSQL repeats a row that it rejects in the error's detail.
	s.Exec(`ALTER TABLE events ADD CONSTRAINT broken CHECK (false) NOT VALID`)
	form.submit(inKiel("on", "2026-03-01")...).is(http.StatusInternalServerError).shows("Your typing is kept.").holds(inKiel()...)
	s.Exec(`ALTER TABLE events DROP CONSTRAINT broken`)
	useEverything()
	s.cutDatabase()
	useEverything()

	log := s.log.String()
	if !strings.Contains(log, "broken") || !strings.Contains(log, "route=/people ") {
		t.Errorf("the log lacks the failures:\n%s", log)
	}
	for _, private := range []string{"Ada", "Quill", "Lindenweg", "Bonn", "Hafen", "Kiel", "Divorce"} {
		if strings.Contains(log, private) {
			t.Errorf("the log holds %q:\n%s", private, log)
		}
	}
}
