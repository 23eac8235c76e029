package testdb

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jackc/pgx/v5"
)

func TestMain(m *testing.M) { Main(m) }

func query[T any](t *testing.T, url, sql string) T {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	must(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	var result T
	must(t, conn.QueryRow(t.Context(), sql).Scan(&result))
	return result
}

func TestEachTestHasItsOwnMigratedDatabase(t *testing.T) {
	for range 4 {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			if n := query[int](t, New(t), `SELECT nextval('generated_numbers')`); n != 1 {
				t.Errorf("the first number is %d: another test has drawn from this sequence", n)
			}
		})
	}
}

func TestEmptyHasNoTables(t *testing.T) {
	if n := query[int](t, Empty(t), `SELECT count(*) FROM pg_tables WHERE schemaname = 'public'`); n != 0 {
		t.Errorf("%d tables, want none", n)
	}
}

func TestADatabaseIsDroppedThoughStillInUse(t *testing.T) {
	var conn *pgx.Conn
	t.Run("leaves a connection open", func(t *testing.T) {
		var err error
		conn, err = pgx.Connect(t.Context(), New(t))
		must(t, err)
	})

	if query[bool](t, Empty(t), `SELECT EXISTS (SELECT FROM pg_database WHERE datname = '`+conn.Config().Database+`')`) {
		t.Error("the database is still there")
	}
}

func TestACrashedTestBinaryLeavesNothingBehind(t *testing.T) {
	const crash = "TESTDB_CRASH"
	if os.Getenv(crash) != "" {
		_, err := os.Stdout.WriteString(query[string](t, Empty(t), `SHOW data_directory`))
		must(t, err)
		must(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
	}

	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), crash+"=1", sharedVariable+"=")
	output, err := child.Output()
	if !strings.HasSuffix(string(output), "/postgres") {
		t.Fatalf("the child named no folder: %v: %s", err, output)
	}

	// The sweeper removes the folder only once the server has ended.
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(string(output)); errors.Is(err, fs.ErrNotExist) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s is still there", output)
		}
	}
}

func TestTestBinariesShareAServerAndItsTemplate(t *testing.T) {
	const child = "TESTDB_CHILD"
	if os.Getenv(child) != "" {
		_, err := os.Stdout.WriteString(query[string](t, New(t), `SELECT current_setting('data_directory') || ' ' || string_agg(oid::text, ' ')
			FROM pg_database WHERE datname LIKE 'migrated%'`) + "\n")
		must(t, err)
		return
	}
	t.Parallel()
	var output strings.Builder
	both := exec.CommandContext(t.Context(), "sh", "-c", `"$@" & "$@" && wait $!`, "sh", os.Args[0], "-test.run=^"+t.Name()+"$")
	both.Env, both.Stdout = append(os.Environ(), child+"=1"), &output

	must(t, Share(both))

	said := regexp.MustCompile(`(?m)^(/.*) \d+$`).FindAllStringSubmatch(output.String(), -1)
	if len(said) != 2 || said[0][0] != said[1][0] {
		t.Fatalf("they name different servers or templates:\n%s", &output)
	}
	if _, err := os.Stat(said[0][1]); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s is still there", said[0][1])
	}
}

func TestOtherMigrationsGetAnotherTemplate(t *testing.T) {
	one, err := templateName(fstest.MapFS{"00001_log.sql": {Data: []byte("CREATE TABLE a ()")}})
	must(t, err)
	other, err := templateName(fstest.MapFS{"00001_log.sql": {Data: []byte("CREATE TABLE b ()")}})
	must(t, err)
	if one == other {
		t.Errorf("both are %s", one)
	}
}
