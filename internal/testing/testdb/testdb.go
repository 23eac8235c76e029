// Package testdb gives each test a database of its own, on a real PostgreSQL.
//
// A test binary uses the server of [Share], or else starts one of its own on first use, from the binaries in
// DOMICILE_POSTGRES_BIN or the usual places. Where there are none, tests fail: they are never skipped.
package testdb

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

const sharedVariable = "TESTDB_SHARED"

var (
	// Read before the tests start, where it does not keep "go test" from reusing their results.
	sharedURL = os.Getenv(sharedVariable)

	shared   cluster
	start    = sync.OnceValue(func() error { return shared.join(sharedURL) })
	template = sync.OnceValues(shared.template)
)

// Share runs a command with one server for all the test binaries that it starts.
func Share(cmd *exec.Cmd) error {
	var c cluster
	err := c.start()
	if err == nil {
		cmd.Env = append(cmd.Environ(), sharedVariable+"="+c.url.String())
		err = cmd.Run()
	}
	return errors.Join(err, c.stop())
}

// Main runs the tests, stops a server of their own and exits. Call it from TestMain.
func Main(m interface{ Run() int }) {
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
	migrated, err := template()
	must(t, err)
	return copyOf(t, migrated)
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
	name := newName()
	must(t, shared.exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+original))
	t.Cleanup(func() { must(t, shared.exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)")) })
	return shared.urlOf(name)
}

// newName is unique among all processes.
func newName() string { return "test_" + strings.ToLower(rand.Text()) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("testdb: %v", err)
	}
}
