package localpg

import (
	"context"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestDataOutlastsTheServer(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	server := open(t, dir)
	save(t, server.URL())

	must(t, server.Close())

	wantStopped(t, dir)
	wantSaved(t, open(t, dir).URL())
}

func TestTheServerIsPrivateDurableAndKnowsUnicode(t *testing.T) {
	t.Parallel()
	server := open(t, tempDir(t))
	url := server.URL()
	execute(t, url, `CREATE EXTENSION pg_trgm`)

	want(t, url, `SELECT current_database()::text`, "domicile")
	want(t, url, `SHOW listen_addresses`, "")
	want(t, url, `SHOW fsync`, "on")
	want(t, url, `SELECT 'Ärger' < 'Zorn'`, true)
	want(t, url, `SELECT similarity('Москва', 'москва') = 1`, true)
	info, err := os.Stat(server.socket.dir)
	must(t, err)
	if mode := info.Mode().Perm(); mode != 0o700 {
		t.Errorf("the socket's folder has mode %o", mode)
	}
}

func TestProgramsShareOneServerAndTheLastStopsIt(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	programs := make([]program, 5)
	for i := range programs {
		programs[i] = startProgram(t, dir)
	}
	var url string
	for _, p := range programs {
		url = p.awaitURL(t)
	}
	conn := connect(t, url)

	for _, p := range programs {
		must(t, conn.Ping(t.Context()))
		p.quit(t)
	}

	wantStopped(t, dir)
}

func TestOpeningWhileOthersCloseAlwaysGivesAServer(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	t.Cleanup(func() { wantStopped(t, dir) })
	for range 3 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for range 5 {
				server := open(t, dir)
				want(t, server.URL(), `SELECT 1`, 1)
				must(t, server.Close())
			}
		})
	}
}

func TestTheServerOutlivesTheContextOfOpen(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	ctx, cancel := context.WithCancel(t.Context())
	server, err := Open(ctx, options(dir))
	cancel()
	must(t, err)

	save(t, server.URL())

	must(t, server.Close())
	wantStopped(t, dir)
}

func TestOpenCanBeInterruptedWhileItWaits(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	control, err := tryLock(folder(dir).controlLock(), exclusive)
	must(t, err)
	defer control.release()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	if _, err := Open(ctx, options(dir)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
}

func TestCtrlCDoesNotReachTheServer(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	starter := startProgram(t, dir)
	conn := connect(t, starter.awaitURL(t))
	pid := serverPID(t, dir)

	starter.die(t, syscall.SIGINT)

	must(t, conn.Ping(t.Context()))
	if group, err := syscall.Getpgid(pid); group != pid {
		t.Errorf("PostgreSQL is in process group %d (%v), want its own, %d", group, err, pid)
	}
}

func TestVariablesForAnotherServerAreIgnored(t *testing.T) {
	dir := tempDir(t)
	t.Setenv("PGDATA", t.TempDir())
	t.Setenv("PGPORT", "6543")
	t.Setenv("PGUSER", "somebody")
	t.Setenv("PGDATABASE", "other")
	t.Setenv("PGSSLMODE", "require")

	want(t, open(t, dir).URL(), `SELECT current_user || '@' || current_database()`, "domicile@domicile")
}

func TestTheLogHoldsNoPersonalData(t *testing.T) {
	t.Parallel()
	dir := tempDir(t)
	server := open(t, dir)
	execute(t, server.URL(), `CREATE TABLE people (name text PRIMARY KEY); INSERT INTO people VALUES ('Lovelace')`)
	conn := connect(t, server.URL())

	for _, sql := range []string{
		`INSERT INTO people VALUES ($1)`,
		`SELECT $1::text::date`,
		`SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60), $1::text, 'Lovelace'`,
	} {
		if _, err := conn.Exec(t.Context(), sql, "Lovelace"); err == nil {
			t.Errorf("%s succeeded", sql)
		}
	}
	must(t, server.Close())

	log, err := os.ReadFile(folder(dir).log())
	must(t, err)
	if text := string(log); strings.Contains(text, "Lovelace") || !strings.Contains(text, "terminating connection") {
		t.Errorf("want the end of the connection and no name in the log:\n%s", log)
	}
}
