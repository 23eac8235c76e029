package schema_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"domicile/internal/testing/testdb"
	"domicile/migrations"
)

func migrationNames(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil || len(names) == 0 {
		t.Fatalf("no migrations: %v", err)
	}
	return names
}

func TestMigrationsAreNumberedWithoutGaps(t *testing.T) {
	for i, name := range migrationNames(t) {
		if prefix := fmt.Sprintf("%05d_", i+1); !strings.HasPrefix(name, prefix) {
			t.Errorf("%s should start with %s", name, prefix)
		}
	}
}

func TestLaterMigrationsFirstKeepWritersOut(t *testing.T) {
	opening := regexp.MustCompile(`\A(\s*--.*\n)*\s*SELECT begin_migration\(\);`)
	for _, name := range migrationNames(t)[1:] {
		sql, err := fs.ReadFile(migrations.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		if !opening.Match(sql) {
			t.Errorf("%s should start with SELECT begin_migration();", name)
		}
	}
}

func TestTheLogIsAppendOnly(t *testing.T) {
	t.Parallel()
	conn := connect(t, testdb.New(t))
	execute(t, conn, `
		INSERT INTO events (position, stream_kind, stream_id, version, type, schema, data, recorded_at, recorded_on, command_id)
		VALUES (1, 'person', gen_random_uuid(), 1, 'PersonRegistered', 1, '{}', now(), current_date, gen_random_uuid())`)

	for _, sql := range []string{`UPDATE events SET type = 'PersonMoved'`, `DELETE FROM events`, `TRUNCATE events`} {
		if _, err := conn.Exec(t.Context(), sql); err == nil || !strings.Contains(err.Error(), "append-only") {
			t.Errorf("%s: got %v, want a refusal", sql, err)
		}
	}

	wantNumber(t, conn, `SELECT count(*) FROM events WHERE type = 'PersonRegistered'`, 1)
}
