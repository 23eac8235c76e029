// Package apptest opens registers for tests, with the program's own wiring and a database each.
package apptest

import (
	"flag"
	"strconv"
	"testing"
	"time"

	"domicile/internal/app"
	"domicile/internal/office"
	"domicile/internal/testing/testdb"
)

// Patience is how long a test waits for what must happen. Only a failing test uses it up.
const Patience = time.Minute

// Main runs the tests and stops their PostgreSQL. Call it from TestMain.
// Property tests get a fixed seed, which -rapid.seed overrides.
func Main(m *testing.M) {
	if seed := flag.Lookup("rapid.seed"); seed != nil {
		if err := seed.Value.Set("1"); err != nil {
			panic(err)
		}
	}
	testdb.Main(m)
}

// Seed returns -rapid.seed, for random tests that draw their examples themselves. The test must import rapid.
func Seed() int {
	seed, err := strconv.Atoi(flag.Lookup("rapid.seed").Value.String())
	if err != nil {
		panic(err)
	}
	return seed
}

// App is an open register. Its helpers fail the test on any error, so call them from the test's goroutine.
type App struct {
	*app.App
	URL string

	t testing.TB
}

// Option changes how a register is opened.
type Option func(*app.Config)

// Clock replaces the program's clock and the database's.
func Clock(now func() time.Time) Option { return func(c *app.Config) { c.Backdate = now } }

// On starts the clocks at noon on a day, and holds them there.
func On(day string) Option {
	noon := Day(day).In(time.UTC).Add(12 * time.Hour)
	return Clock(func() time.Time { return noon })
}

// LockTimeout sets how long a save waits for the append lock. Its other timeouts follow from that.
func LockTimeout(d time.Duration) Option { return func(c *app.Config) { c.LockTimeout = d } }

// Open returns an empty register in Berlin's time zone. Neither the worker nor the sealing is started.
func Open(t testing.TB, options ...Option) *App {
	t.Helper()
	return OpenAt(t, testdb.New(t), options...)
}

// OpenAt opens the register in an existing database, as a further server would.
func OpenAt(t testing.TB, url string, options ...Option) *App {
	t.Helper()
	config := app.Config{URL: url, Office: office.Choice{Zone: "Europe/Berlin"}, LockTimeout: Patience}
	for _, option := range options {
		option(&config)
	}
	opened, err := app.Open(t.Context(), config)
	Must(t, err)
	t.Cleanup(opened.Close)
	return &App{App: opened, URL: url, t: t}
}

// In returns the same register for use in a subtest.
func (a *App) In(t testing.TB) *App { return &App{App: a.App, URL: a.URL, t: t} }

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually polls until a condition holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
