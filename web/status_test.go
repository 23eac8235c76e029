package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

func TestBrowserTheStatusPageShowsAFailureAndARebuild(t *testing.T) {
	s := serve(t)
	tab := s.tabOf(s.user(account.Admin))
	s.Register("Ada", "Quill", apptest.Bonn)
	s.Exec(`ALTER TABLE headcount ADD CONSTRAINT no_kiel CHECK (city <> 'Kiel'); DELETE FROM residences`)
	s.Register("Ben", "Ostrow", apptest.Kiel)

	tab.Open("/status")
	tab.Submit("Rebuild: residences")
	tab.Expect("Waits for a worker", "events, for")
	s.StartWorker()
	tab.Expect("Something has stopped", "no_kiel", "1 event, for")
	tab.Screenshot("failure")
	s.Exec(`ALTER TABLE headcount DROP CONSTRAINT no_kiel`)

	tab.Expect("Everything is running")
	apptest.Eventually(t, "the list is whole again", func() bool { return s.Count(`SELECT count(*) FROM residences`) == 2 })
}

func TestTheStatusPageMissesAWorkerThoughNobodySaves(t *testing.T) {
	s := serve(t)
	admin := s.clientOf(s.user(account.Admin))
	s.CatchUp()

	s.Exec(`UPDATE builds SET wanted_at = now() - interval '1 hour' WHERE name = 'moves'`)
	admin.open("/status").shows("A rebuild is waiting").hides("Everything is running")

	s.Exec(`UPDATE builds SET wanted_at = now(), alive_at = now() WHERE name = 'headcount'`)
	admin.open("/status").hides("A rebuild is waiting")
}

func TestTheStatusPageNamesAFailedReplica(t *testing.T) {
	s := serve(t)
	admin := s.clientOf(s.user(account.Admin))
	s.CatchUp()
	admin.open("/status").hides("Replica")
	gone, err := pgxpool.New(t.Context(), s.URL)
	apptest.Must(t, err)
	gone.Close()

	s.Reader.UseReplica(gone, s.Log)

	admin.open("/people").open("/status").shows("The replica failed", "0 served", "1 found it away")
}

func TestMetricsNeedATokenAndNameNobody(t *testing.T) {
	s := serve(t)
	ada := s.Register("Ada", "Quill", apptest.Bonn)
	bearer := "Bearer " + s.Do(commands.CreateToken{Program: "prometheus", Role: "viewer"}).Tokens[0].Secret
	s.client().open(pathOf(ada)+"?q=Quill").get("/Quill").send("QUILL", "/people", "").get("/api/v1"+pathOf(ada), "Authorization", bearer)

	s.stranger().get("/metrics").is(http.StatusUnauthorized)
	s.stranger().get("/metrics", "Authorization", bearer).is(http.StatusOK).hides("Quill", "QUILL", ada.Person.String()).shows(
		`domicile_http_requests_total{route="GET /people/{id}",status="200"} 1`,
		`domicile_http_requests_total{route="GET /api/v1/people/{id}",status="200"} 1`,
		`domicile_report_lag_events{name="moves"} `, `domicile_report_failing{name="snapshots"} 0`, "domicile_database_up 1")
}

func TestAFailureIsLoggedUnderTheRequestThatItsPageNames(t *testing.T) {
	s := serve(t)
	c := s.client()
	s.Exec(`DROP TABLE residences`)

	failed := c.get("/people?q=Quill").is(http.StatusInternalServerError)

	id := failed.header.Get("X-Request-Id")
	failed.shows("under this request: " + id)
	apptest.Eventually(t, "the failure and the request are logged", func() bool { return strings.Count(s.log.String(), "request="+id) == 2 })
}

func TestAServerOnANewerSchemaIsAliveButNotReady(t *testing.T) {
	s := serve(t)
	s.stranger().open("/readyz")

	s.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)

	s.stranger().open("/healthz").get("/readyz").is(http.StatusServiceUnavailable).shows("upgrade")
}
