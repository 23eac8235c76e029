package faults_test

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"domicile/internal/testing/apptest"
)

func TestCase08WorkResumesAfterKillingTheServerTheWorkerAndPostgreSQL(t *testing.T) {
	tr, primary := beginOnOwnPrimary(t)
	clerk := newUser(tr.App, "clerk")
	server, worker := primary.launchServer(tr.URL, "--no-worker").ready(), primary.worker(tr.URL)
	crowd := tr.crowd(1, clerk, server.remote)
	crowd.savesMore()

	// The gate makes sure that each kill hits a commit in flight.
	gate := tr.gate()
	gate.shut()
	gate.awaitCommit()
	server.end(syscall.SIGKILL)
	gate.open()
	server.restart()
	crowd.savesMore()

	worker.kill()
	crowd.savesMore()
	worker.restart()
	tr.reaches(server.remote, clerk, int64(tr.Events()))

	gate.shut()
	gate.awaitCommit()
	primary.kill()
	tr.eventually("the server is not ready", func() bool { return server.get(t.Context(), clerk, "/readyz").status == http.StatusServiceUnavailable })
	tr.eventually("pages say so", func() bool {
		page := server.get(t.Context(), clerk, "/people")
		if page.status != http.StatusOK && page.status != http.StatusServiceUnavailable {
			t.Fatalf("while PostgreSQL is away: %v", page)
		}
		return strings.Contains(page.body, "The register is unavailable")
	})
	tr.recover(primary)
	crowd.savesMore()
	tr.eventually("pages are back", func() bool { return server.get(t.Context(), clerk, "/people").ok() })

	crowd.leave()
	tr.finish()
}

// Its twin in stall_test.go freezes the holder at each statement of the batch.
func TestCase09AFrozenServerLosesTheLockWhileReadsGoOn(t *testing.T) {
	tr, m := begin(t), newMachine(t)
	clerk := newUser(tr.App, "clerk")
	frozen := m.launchServer(tr.URL, "--no-worker").ready()
	tr.saveThrough(frozen.remote, clerk, anyone())

	// The server is frozen while its save waits for the lock, and then gets it. So does its sealing.
	// The save is a registration, since the database would finish a move without the server.
	rival := tr.session()
	rival(`BEGIN; SELECT take_append_lock()`)
	tr.eventually("the sealing waits", func() bool { return tr.waitingFor(appendLock) == 1 })
	held, answered := anyone(), make(chan answer, 1)
	go func() { answered <- tr.post(t.Context(), frozen.remote, clerk, held) }()
	tr.eventually("the save waits", func() bool { return tr.waitingFor(appendLock) == 2 })
	frozen.freeze()
	rival(`COMMIT`)
	tr.eventually("the frozen server has the lock", func() bool { return tr.lockIsHeld() })

	tr.look()
	if !tr.lockIsHeld() {
		t.Fatal("the reads have waited for the lock")
	}
	other := apptest.OpenAt(t, tr.URL, impatient)
	other.StartWorker()
	tr.spinnerClears(other, tr.save(other, anyone()))

	frozen.thaw()
	if first := <-answered; !first.unconfirmed() {
		t.Errorf("the frozen save was answered with %+v, though its connection was ended", first)
	}
	tr.reaches(frozen.remote, clerk, tr.saveThrough(frozen.remote, clerk, held).Position)
	tr.finish()
}
