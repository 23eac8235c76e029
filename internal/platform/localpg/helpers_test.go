package localpg

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

func options(dir string) Options {
	return Options{Dir: dir, Bin: os.Getenv("DOMICILE_POSTGRES_BIN")}
}

// tempDir is what mktemp -d makes. A t.TempDir lies inside such a folder, out of reach when run as root.
func tempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "localpg-")
	must(t, err)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), time.Minute)
		defer cancel()
		if leftover := (Server{folder: folder(dir)}); exists(leftover.folder.serverLock()) {
			must(t, leftover.stop(ctx))
		}
		must(t, os.RemoveAll(dir))
	})
	return dir
}

func open(t *testing.T, dir string) *Server {
	t.Helper()
	server, err := Open(t.Context(), options(dir))
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	return server
}

// wantRefusal expects Open to fail with a message that has all the given words.
func wantRefusal(t *testing.T, options Options, words ...string) {
	t.Helper()
	server, err := Open(t.Context(), options)
	if err == nil {
		must(t, server.Close())
		t.Fatal("Open succeeded")
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q is missing from: %v", word, err)
		}
	}
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}

func execute(t *testing.T, url, sql string) {
	t.Helper()
	_, err := connect(t, url).Exec(t.Context(), sql)
	must(t, err)
}

func want[T comparable](t *testing.T, url, sql string, expected T) {
	t.Helper()
	var got T
	must(t, connect(t, url).QueryRow(t.Context(), sql).Scan(&got))
	if got != expected {
		t.Errorf("%s = %v, want %v", sql, got, expected)
	}
}

func save(t *testing.T, url string) {
	t.Helper()
	execute(t, url, `CREATE TABLE saved AS SELECT 42 AS answer`)
}

func wantSaved(t *testing.T, url string) {
	t.Helper()
	want(t, url, `SELECT answer FROM saved`, 42)
}

func serverPID(t *testing.T, dir string) int {
	t.Helper()
	pid, ok := readPID(folder(dir).pidFile())
	if !ok {
		t.Fatal("PostgreSQL is not running")
	}
	return pid
}

// wantStopped relies on PostgreSQL removing its pid file as the last act of a clean shutdown.
func wantStopped(t *testing.T, dir string) {
	t.Helper()
	if exists(folder(dir).pidFile()) {
		t.Error("PostgreSQL has not shut down")
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
