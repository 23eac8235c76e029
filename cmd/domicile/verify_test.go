package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestVerifyNamesWhatDiffersUntilItIsRebuilt(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	ada := a.Register("Ada", "Okonte", apptest.Bonn)
	a.Exec(`UPDATE residences SET city = 'Kiel'`)

	differs := start(t, "verify", "--database-url", a.URL).exits(exitFailure)
	start(t, "rebuild", "--database-url", a.URL).exits(exitOK)
	agrees := start(t, "verify", "--database-url", a.URL).exits(exitOK)

	contains(t, differs.out.String(), "residences: person "+ada.Person.String()+" has wrong rows\n")
	contains(t, differs.err.String(), "1 in residences", "domicile rebuild")
	contains(t, agrees.out.String(), "1 event and no gaps")
}

// holding runs a statement in a transaction that lasts until release is called.
func holding(t *testing.T, a *apptest.App, sql string) (release func()) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), a.URL)
	apptest.Must(t, err)
	_, err = conn.Exec(t.Context(), `BEGIN; `+sql)
	apptest.Must(t, err)
	return func() { apptest.Must(t, conn.Close(t.Context())) }
}

func awaitBlocked(t *testing.T, a *apptest.App, query string) {
	t.Helper()
	apptest.Eventually(t, "the program waits for a lock", func() bool {
		return a.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query ~ $1`, query) > 0
	})
}

func TestCase17ARebuildThatIsKilledHalfwayLeavesEveryRowServing(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	const crowd = 850 // more chunks than run at once, so the last begins after another has ended
	steps := make([]commands.Step, crowd)
	for i := range steps {
		steps[i] = commands.Step{commands.RegisterPerson{FamilyName: fmt.Sprint("Adler ", i), Address: apptest.Bonn}}
	}
	last, err := a.Commands.SendAll(t.Context(), commands.Options{}, steps)
	apptest.Must(t, err)
	a.CatchUp()
	a.Exec(`UPDATE headcount SET first_day = '1900-01-01'`)
	release := holding(t, a, `SELECT FROM headcount WHERE person_id = '`+last.Person.String()+`' FOR UPDATE`)
	whole := func(people int) {
		t.Helper()
		list, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: a.Today()})
		apptest.Must(t, err)
		report, err := a.Reader.Headcount(t.Context(), projections.HeadcountQuery{On: a.Today()})
		if err != nil || list.Count != people || report.Countries[0].People != crowd {
			t.Fatalf("the list has %d people, and the report %v: %v", list.Count, report.Countries, err)
		}
	}

	rebuild := start(t, "rebuild", "--database-url", a.URL)
	awaitBlocked(t, a, "headcount")
	a.Register("Bea", "Lind", apptest.Kiel)
	whole(crowd + 1)
	rebuild.signal(syscall.SIGKILL).exits(killed)
	// The blocked chunk was sent with its COMMIT, and PostgreSQL would finish it.
	a.Exec(`SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query ~ 'headcount'`)
	release()

	whole(crowd + 1)
	if left := a.Count(`SELECT count(*) FROM headcount WHERE first_day = '1900-01-01'`); left == 0 || left == crowd {
		t.Fatalf("the rebuild was not killed halfway: %d rows are left", left)
	}
	start(t, "rebuild", "--database-url", a.URL).exits(exitOK)
	a.CompareWithReplay()
}

func TestSIGTERMFinishesASaveThatWasAccepted(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	token := a.Do(commands.CreateToken{Program: "test", Role: "editor"}).Tokens[0].Secret
	server := start(t, "serve", "--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0", "--log-format=json", "--database-url", a.URL)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.url()+"/api/v1/people", strings.NewReader(`{"family_name": "Okonte"}`))
	apptest.Must(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	type line struct {
		Msg, Address, Route, Request string
		Status                       int
	}
	logged := func(message string) (found line) {
		apptest.Eventually(t, "the log says "+message, func() bool {
			for text := range strings.Lines(server.err.String()) {
				if found = (line{}); json.Unmarshal([]byte(text), &found) == nil && found.Msg == message {
					return true
				}
			}
			return false
		})
		return found
	}
	scrape, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+logged("serving metrics").Address+"/metrics", nil)
	apptest.Must(t, err)
	contains(t, answer(t, http.DefaultClient, scrape, http.StatusOK), "domicile_log_events")

	release := holding(t, a, `LOCK receipts IN SHARE MODE`)
	status := make(chan int, 1)
	go func() {
		defer close(status)
		if response, err := http.DefaultClient.Do(request); err == nil {
			status <- response.StatusCode
			_ = response.Body.Close()
		}
	}()
	awaitBlocked(t, a, "receipts")
	server.signal(syscall.SIGTERM)
	logged("stopping")
	release()

	server.exits(exitOK)
	if got, saved := <-status, a.Count(`SELECT count(*) FROM employees`); got != http.StatusCreated || saved != 1 {
		t.Errorf("the answer is %d, with %d people saved", got, saved)
	}
	if got := logged("request"); got.Route != "POST /api/v1/people" || got.Status != http.StatusCreated || got.Request == "" {
		t.Errorf("the request is logged as %+v", got)
	}
}
