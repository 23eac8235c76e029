package web_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"domicile/internal/testing/apptest"
)

// slowDown makes every read of a table take for ever, while the database answers everything else.
func (s *site) slowDown(table string) {
	s.Exec(`ALTER TABLE ` + table + ` RENAME TO slow`)
	s.Exec(`CREATE VIEW ` + table + ` AS SELECT * FROM slow WHERE (SELECT pg_sleep(60)) IS NOT NULL`)
}

// hurry gives each request less time than the server would.
func (s *site) hurry() {
	s.detour.Store(new(detour(func(w http.ResponseWriter, r *http.Request, pages http.Handler) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		pages.ServeHTTP(w, r.WithContext(ctx))
	})))
}

func TestAQueryThatRunsOutOfTimeIsTooLargeAndNotTriedAgain(t *testing.T) {
	s := serve(t)
	s.Register("Ada", "Quill", apptest.Bonn)
	c, api := s.client(), s.program()
	s.slowDown("residences")
	tooLarge := func(page, answer *page) {
		t.Helper()
		page.is(http.StatusUnprocessableEntity).shows("This was too large").hides("not answering")
		answer.is(http.StatusUnprocessableEntity).shows(`"code":"query.too_large"`)
		equal(t, "what would try again", "", page.header.Get("Retry-After")+answer.header.Get("Retry-After"))
		equal(t, "reloads", 0, len(page.all("data-retry=")))
	}

	s.hurry()
	tooLarge(c.get("/addresses"), api.read("/api/v1/addresses"))
	s.detour.Store(nil)

	s.alterDatabase("SET statement_timeout = 500")
	s.Pool.Reset()
	tooLarge(c.get("/addresses"), api.read("/api/v1/addresses"))
}

func TestASaveThatRunsOutOfTimeInTheDatabaseIsNotSaved(t *testing.T) {
	s, _, form := moveForm(t)
	s.failInserts("events", "true", "query_canceled USING MESSAGE = 'canceling statement due to statement timeout'")

	form.submit(inKiel("on", "2026-03-01")...).is(http.StatusUnprocessableEntity).shows("Not saved", "within the limits").holds(inKiel()...)
}

func TestADatabaseThatHangsIsNotMistakenForALargeQuery(t *testing.T) {
	s := serve(t)
	// With these tables locked, not even a trivial question gets its answer.
	frozen, err := pgx.Connect(t.Context(), s.URL)
	apptest.Must(t, err)
	defer func() { _ = frozen.Close(t.Context()) }()
	c := s.client()
	_, err = frozen.Exec(t.Context(), `BEGIN; LOCK TABLE residences, goose_db_version`)
	apptest.Must(t, err)
	s.hurry()

	page := c.get("/addresses").is(http.StatusServiceUnavailable).shows("The database is not answering")
	equal(t, "reloads", 1, len(page.all("data-retry=")))
}
