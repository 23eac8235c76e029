// Package testdb gives each test a database of its own, on a real PostgreSQL.
//
// A test binary has one private server, started on first use from the binaries in DOMICILE_POSTGRES_BIN
// or the usual places. Where there are none, tests fail: they are never skipped.
package testdb

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
)

var (
	shared    cluster
	start     = sync.OnceValue(shared.start)
	migrate   = sync.OnceValue(shared.makeTemplate)
	databases atomic.Int64
)

// Main runs the tests, stops the server and exits. Call it from TestMain.
func Main(m *testing.M) {
	code := m.Run()
	if err := shared.stop(); err != nil {
		fmt.Fprintln(os.Stderr, "testdb:", err)
		code = 1
	}
	os.Exit(code)
}

// New returns the URL of a migrated database that lasts as long as the test.
func New(t testing.TB) string {
	t.Helper()
	must(t, start())
	must(t, migrate())
	return copyOf(t, template)
}

// Empty is like [New], but the database is not migrated.
func Empty(t testing.TB) string {
	t.Helper()
	must(t, start())
	return copyOf(t, "template0")
}

func copyOf(t testing.TB, original string) string {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // the test's own ends before its cleanups run
	name := fmt.Sprintf("test_%d", databases.Add(1))
	must(t, shared.exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+original))
	t.Cleanup(func() { must(t, shared.exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)")) })
	return shared.urlOf(name)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("testdb: %v", err)
	}
}
