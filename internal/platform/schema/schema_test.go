package schema_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/schema"
	"domicile/internal/testing/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}

func execute(t *testing.T, conn *pgx.Conn, sql string) {
	t.Helper()
	if _, err := conn.Exec(t.Context(), sql); err != nil {
		t.Fatal(err)
	}
}

func wantNumber(t *testing.T, conn *pgx.Conn, sql string, want int) {
	t.Helper()
	var got int
	if err := conn.QueryRow(t.Context(), sql).Scan(&got); err != nil || got != want {
		t.Errorf("%s = %d, %v; want %d", sql, got, err, want)
	}
}

func TestSeveralProgramsSetUpOneDatabaseAtOnce(t *testing.T) {
	t.Parallel()
	conn := connect(t, testdb.Empty(t))

	var programs sync.WaitGroup
	for range 8 {
		programs.Go(func() {
			if err := schema.Migrate(t.Context(), conn.Config()); err != nil {
				t.Error(err)
			}
		})
	}
	programs.Wait()

	latest := len(migrationNames(t))
	wantNumber(t, conn, schema.VersionQuery, latest)
	wantNumber(t, conn, `SELECT count(*) FROM goose_db_version WHERE version_id > 0`, latest)
}

func TestANewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	conn := connect(t, testdb.New(t))
	if err := schema.Migrate(t.Context(), conn.Config()); err != nil {
		t.Fatalf("the current schema is refused: %v", err)
	}
	execute(t, conn, `INSERT INTO goose_db_version (version_id, is_applied) VALUES ((`+schema.VersionQuery+`) + 1, true)`)

	if err := schema.Migrate(t.Context(), conn.Config()); !errors.Is(err, schema.ErrNewer) {
		t.Errorf("got %v, want %v", err, schema.ErrNewer)
	}
}

func TestAnotherEncodingIsNamed(t *testing.T) {
	t.Parallel()
	conn := connect(t, testdb.Empty(t))
	config := conn.Config()
	config.Database += "_latin1"
	execute(t, conn, `CREATE DATABASE `+config.Database+` TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C' LOCALE_PROVIDER libc`)
	defer execute(t, conn, `DROP DATABASE `+config.Database+` WITH (FORCE)`)

	err := schema.Migrate(t.Context(), config)

	if err == nil || !strings.Contains(err.Error(), "needs the encoding UTF8") {
		t.Errorf("got %v, want the encoding named", err)
	}
}
