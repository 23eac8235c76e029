package faults_test

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"domicile/internal/testing/apptest"
)

// session returns a way to run SQL on one connection of its own. Open it after the servers:
// it then closes before them, and a failing test does not leave them waiting for its locks.
func (tr *trial) session() func(sql string) {
	tr.t.Helper()
	conn, err := pgx.Connect(tr.t.Context(), tr.URL)
	apptest.Must(tr.t, err)
	tr.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return func(sql string) {
		tr.t.Helper()
		_, err := conn.Exec(tr.t.Context(), sql)
		apptest.Must(tr.t, err)
	}
}

// The first keys of the advisory locks that commits wait for.
const (
	appendLock = 1685024105
	gateLock   = 7
)

func (tr *trial) waitingFor(lock int) int { return tr.countLocks(lock, false) }
func (tr *trial) lockIsHeld() bool        { return tr.countLocks(appendLock, true) > 0 }

func (tr *trial) countLocks(lock int, granted bool) int {
	tr.t.Helper()
	return tr.Count(`
		SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database
		WHERE datname = current_database() AND locktype = 'advisory' AND classid = $1::bigint::oid AND granted = $2`, lock, granted)
}

// gate stalls appends inside their COMMIT while it is shut. Like a slow disk, it heeds neither timeouts nor cancelling.
type gate struct {
	tr   *trial
	exec func(string)
}

func (tr *trial) gate() gate {
	tr.t.Helper()
	tr.Exec(fmt.Sprintf(`
		CREATE FUNCTION pass_gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0 AS $$
		BEGIN
			LOOP
				BEGIN
					PERFORM pg_advisory_xact_lock_shared(%d, 0);
					RETURN NULL;
				EXCEPTION WHEN query_canceled THEN
				END;
			END LOOP;
		END $$;
		CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON events INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION pass_gate()`, gateLock))
	return gate{tr, tr.session()}
}

func (g gate) shut() { g.exec(fmt.Sprintf(`SELECT pg_advisory_lock(%d, 0)`, gateLock)) }
func (g gate) open() { g.exec(fmt.Sprintf(`SELECT pg_advisory_unlock(%d, 0)`, gateLock)) }

// stall shuts the gate, and returns once the form's commit is stuck in it.
func (g gate) stall(s *apptest.App, f form) func() answer {
	g.tr.t.Helper()
	g.shut()
	stalled := g.tr.start(g.tr.t.Context(), s, f)
	g.awaitCommit()
	return stalled
}

func (g gate) awaitCommit() {
	g.tr.t.Helper()
	g.tr.eventually("a commit is stalled", func() bool { return g.tr.waitingFor(gateLock) > 0 })
}

// jam keeps each server busy with one registration, so that all it is sent before the release forms one group.
// The servers must not be sealing, since that waits for the same lock.
func (tr *trial) jam(servers ...*apptest.App) (release func()) {
	tr.t.Helper()
	exec := tr.session()
	exec(`BEGIN; SELECT take_append_lock()`)
	var plugs []func() answer
	for _, s := range servers {
		before := tr.waitingFor(appendLock)
		plugs = append(plugs, tr.start(tr.t.Context(), s, anyone()))
		tr.eventually("the server waits for the lock", func() bool { return tr.waitingFor(appendLock) > before })
	}
	return func() {
		tr.t.Helper()
		exec(`COMMIT`)
		for _, plug := range plugs {
			apptest.Must(tr.t, plug().err)
		}
	}
}

// setClock makes the database's idea of time differ from the real one.
func (tr *trial) setClock(offset time.Duration) {
	tr.t.Helper()
	tr.Exec(fmt.Sprintf(`
		CREATE OR REPLACE FUNCTION log_clock() RETURNS timestamptz LANGUAGE sql VOLATILE
		RETURN clock_timestamp() + interval '%d seconds'`, offset/time.Second))
}

// now is the database's real time.
func (tr *trial) now() (now time.Time) {
	tr.t.Helper()
	apptest.Must(tr.t, tr.Pool.QueryRow(tr.t.Context(), `SELECT now()`).Scan(&now))
	return now
}
