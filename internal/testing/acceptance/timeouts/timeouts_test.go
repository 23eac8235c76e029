// Package timeouts_test runs long work on a database whose administrator has set short timeouts.
package timeouts_test

import (
	"context"
	"io"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/internal/backup"
	"domicile/internal/platform/schema"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
	"domicile/projections"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// limit is long enough for any short statement, also on a busy machine.
const limit = "2s"

// observer is a session that began before the limits, and so has none.
type observer struct {
	t    *testing.T
	conn *pgx.Conn
}

// limited sets every timeout that the server has for a statement or a transaction.
func limited(t *testing.T, url string) observer {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	apptest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close(context.WithoutCancel(t.Context())) })
	o := observer{t, conn}
	o.exec(`DO $$ DECLARE setting text; BEGIN
		FOR setting IN SELECT name FROM pg_settings
			WHERE name IN ('statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout', 'idle_session_timeout', 'transaction_timeout')
		LOOP
			EXECUTE format('ALTER DATABASE %I SET %I = %L', current_database(), setting, '` + limit + `');
		END LOOP;
	END $$`)
	return o
}

func (o observer) exec(sql string) {
	o.t.Helper()
	_, err := o.conn.Exec(o.t.Context(), sql)
	apptest.Must(o.t, err)
}

// outlast returns when the limit has passed by the database's clock.
func (o observer) outlast() { o.exec(`SELECT pg_sleep_for(interval '` + limit + `' * 1.2)`) }

// holdUp makes work wait past the limit for a lock, and wants it to succeed then.
func (o observer) holdUp(lock string, work func() error) {
	o.t.Helper()
	o.exec(`BEGIN; ` + lock)
	done := make(chan error, 1)
	go func() { done <- work() }()
	apptest.Eventually(o.t, "the work waits for the lock", func() bool {
		var waits bool
		apptest.Must(o.t, o.conn.QueryRow(o.t.Context(),
			`SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid)))`).Scan(&waits))
		return waits || len(done) > 0
	})
	o.outlast()
	o.exec(`ROLLBACK`)
	apptest.Must(o.t, <-done)
}

func filled(t *testing.T) string {
	t.Helper()
	a := apptest.Open(t)
	a.Register("Ada", "Okonte", apptest.Bonn)
	a.CatchUp()
	return a.URL
}

func TestMigratingOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	url := testdb.Empty(t)
	config, err := pgx.ParseConfig(url)
	apptest.Must(t, err)

	limited(t, url).holdUp(`SELECT pg_advisory_xact_lock(1685024105, 1)`, func() error { return schema.Migrate(t.Context(), config) })
}

func TestVerifyingOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	url := filled(t)
	o := limited(t, url)
	a := apptest.OpenAt(t, url)

	o.holdUp(`LOCK TABLE headcount`, func() error {
		_, err := a.Worker.Verify(t.Context(), func(d projections.Discrepancy) { t.Error(d) }, func(int, int) {})
		return err
	})
}

func TestRebuildingOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	for name, lock := range map[string]string{
		"a search for strays": `LOCK TABLE employees`,
		"a list's rows":       `LOCK TABLE employees IN SHARE MODE`,
		"a report's totals":   `LOCK TABLE headcount_totals`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := filled(t)
			o := limited(t, url)
			a := apptest.OpenAt(t, url)

			o.holdUp(lock, func() error { return a.Worker.Rebuild(t.Context(), nil, func(int, int) {}) })
		})
	}
}

func TestABackupOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	url := filled(t)

	limited(t, url).holdUp(`LOCK TABLE headcount`, func() error {
		_, err := backup.Write(t.Context(), apptest.Database(url), io.Discard)
		return err
	})
}

func TestARestoreOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	file, url := apptest.Backup(t, filled(t)), testdb.Empty(t)

	limited(t, url).holdUp(`SELECT pg_advisory_xact_lock(1685024105, 2)`, func() error { return apptest.Restore(t, file, apptest.Database(url)) })
}

func TestSavesGoOnAfterIdleSessionsWereEnded(t *testing.T) {
	t.Parallel()
	url := filled(t)
	o := limited(t, url)
	a := apptest.OpenAt(t, url)

	o.outlast()

	a.Register("Ben", "Ostrow", apptest.Kiel)
	a.CompareWithReplay()
}

func TestAnExportOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	url := filled(t)
	o := limited(t, url)
	a := apptest.OpenAt(t, url)

	everyone := projections.AllEmployees(projections.DirectoryQuery{On: apptest.Day("2026-01-01")})
	visited := false
	_, err := everyone.Each(t.Context(), a.Reader, func(projections.Entry, projections.Freshness) error {
		o.outlast() // as a slow disk would
		visited = true
		return nil
	})

	if err != nil || !visited {
		t.Errorf("visited: %t, error: %v", visited, err)
	}
}
