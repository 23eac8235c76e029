package main

import (
	"net"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"domicile/internal/testing/apptest"
)

const anyPort = "--listen=127.0.0.1:0"

func TestAServerSharesItsPrivatePostgreSQLAndStopsIt(t *testing.T) {
	t.Parallel()
	data := dataFolder(t)
	server := start(t, "--data", data, "serve", anyPort)
	server.url()
	token := newToken(t, "--data", data)

	start(t, "import", writeFile(t, twoPeople), "--data", data).exits(exitOK)
	start(t, "DOMICILE_DATA="+data, "rebuild").exits(exitOK)

	contains(t, server.get(token, "/people"), "Okonte", "Weißdorn")
	contains(t, server.signal(os.Interrupt).exits(exitOK).err.String(), data)
	if postgresRuns(data) {
		t.Error("PostgreSQL is still running")
	}
}

func TestEverythingIsStillThereAfterAKill(t *testing.T) {
	t.Parallel()
	data := dataFolder(t)
	serve := func() *process { return start(t, "serve", anyPort, "--data", data) }
	server := serve()
	server.url()
	token := newToken(t, "--data", data)
	start(t, "import", writeFile(t, twoPeople), "--data", data).exits(exitOK)

	server.signal(os.Kill).exits(killed)
	server = serve()
	contains(t, server.get(token, "/people"), "Okonte", "Weißdorn")

	start(t, "import", writeFile(t, "Name\nBea Lindqvist\n"), "--data", data).exits(exitOK)
	server.signal(os.Kill).exits(killed)
	killPostgres(t, data)
	server = serve()
	contains(t, server.get(token, "/people"), "Okonte", "Weißdorn", "Lindqvist")
	apptest.Eventually(t, "the report has them", func() bool { return strings.Contains(server.get(token, "/reports/headcount"), "Dresden") })

	server.signal(syscall.SIGTERM).exits(exitOK)
	if postgresRuns(data) {
		t.Error("PostgreSQL is still running")
	}
}

func killPostgres(t *testing.T, data string) {
	t.Helper()
	text, err := os.ReadFile(pidFile(data))
	apptest.Must(t, err)
	line, _, _ := strings.Cut(string(text), "\n")
	pid, err := strconv.Atoi(line)
	apptest.Must(t, err)
	apptest.Must(t, syscall.Kill(pid, syscall.SIGKILL))
}

func TestAWorkerInAnotherProcessBuildsTheReports(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	a.Register("Ada", "Okonte", apptest.Kiel)
	token := newToken(t, "--database-url", a.URL)
	server := start(t, "serve", anyPort, "--no-worker", "--database-url", a.URL)
	contains(t, server.get(token, "/people"), "Okonte")
	if a.Count(`SELECT max(position) FROM checkpoints`) != 0 {
		t.Error("the server has built a report")
	}

	worker := start(t, "DOMICILE_DATABASE_URL="+a.URL, "worker")

	apptest.Eventually(t, "the report has her", func() bool { return strings.Contains(server.get(token, "/reports/headcount"), "Kiel") })
	worker.signal(syscall.SIGTERM).exits(exitOK)
}

func TestServeStoresTheOfficesSettings(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)

	start(t, "DOMICILE_LANGUAGE=de", "serve", anyPort, "--time-zone", "Europe/Vienna", "--country", "Austria", "--database-url", a.URL).url()
	start(t, "rebuild", "--database-url", a.URL).exits(exitOK)

	contains(t, a.Strings(`SELECT concat_ws(' ', time_zone, country, language) FROM office`)[0], "Europe/Vienna AT de")
}

func TestABusyPortIsReportedBeforeAnyDatabaseIsMade(t *testing.T) {
	t.Parallel()
	busy, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	apptest.Must(t, err)
	defer func() { _ = busy.Close() }()
	data := dataFolder(t)

	server := start(t, "serve", "--listen", busy.Addr().String(), "--data", data).exits(exitFailure)

	contains(t, server.err.String(), "already in use", "--listen")
	if made, _ := os.ReadDir(data); len(made) > 0 {
		t.Errorf("the data folder has %v", made)
	}
}
