package backup_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"domicile/internal/backup"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func check(content []byte) error {
	_, err := backup.Check(bytes.NewReader(content), int64(len(content)))
	return err
}

func TestOnlyAWholeFileOfAKnownSchemaPasses(t *testing.T) {
	t.Parallel()
	file := apptest.Backup(t, filled(t).URL)
	apptest.Must(t, check(file))

	// Every byte of the trailer, and a sample of the archive's.
	for at := range file {
		if at%997 != 0 && at < len(file)-300 {
			continue
		}
		if err := check(file[:at]); !errors.Is(err, backup.ErrIncomplete) {
			t.Errorf("cut at byte %d: %v", at, err)
		}
		damaged := slices.Clone(file)
		damaged[at] ^= 1
		if check(damaged) == nil {
			t.Errorf("a flipped bit in byte %d goes unnoticed", at)
		}
	}
	if err := check(append(slices.Clone(file), '\n')); !errors.Is(err, backup.ErrDamaged) {
		t.Errorf("with a byte added: %v", err)
	}

	newer := bytes.Replace(file[:len(file)-65], []byte(`{"schema":`), []byte(`{"new":true,"schema":9`), 1)
	if err := check(fmt.Appendf(newer, "%x\n", sha256.Sum256(newer))); !errors.Is(err, backup.ErrNewer) {
		t.Errorf("of a newer release: %v", err)
	}
}

func TestAFailedBackupIsNone(t *testing.T) {
	t.Parallel()
	a := filled(t)
	for want, body := range map[string]string{
		"connection lost": `"$real" "$@"; echo "connection lost" >&2; exit 1`,
		"migrated during": `"$real" "$@" && "${real%/*}/psql" -q '` + a.URL + `' -c 'DELETE FROM goose_db_version WHERE version_id > 3'`,
	} {
		var file bytes.Buffer
		_, err := backup.Write(t.Context(), backup.Database{URL: a.URL, Bin: a.WrapTools(body)}, &file)
		wantError(t, err, want)
		if file.Len() == 0 || !errors.Is(check(file.Bytes()), backup.ErrIncomplete) {
			t.Errorf("%s: the %d bytes written pass for a backup", want, file.Len())
		}
	}
}

func TestBackupNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	newer := testdb.New(t)
	query(t, newer, newerSchema)
	for want, from := range map[string]backup.Database{
		"newer Domicile":     apptest.Database(newer),
		"does not hold them": {URL: newer, Bin: t.TempDir()},
		"cannot be read":     {URL: "postgres://ada:sesame@localhost:port/x"},
	} {
		_, err := backup.Write(t.Context(), from, io.Discard)
		wantError(t, err, want)
		if strings.Contains(fmt.Sprint(err), "sesame") {
			t.Errorf("the password is in %q", err)
		}
	}
}

func TestAnOrdinaryRoleWillDoAndItsPasswordStaysOffCommandLines(t *testing.T) {
	t.Parallel()
	const password = `open sesame'&@`
	source, target := filled(t), testdb.Empty(t)
	u, err := url.Parse(target)
	apptest.Must(t, err)
	name := strings.TrimPrefix(u.Path, "/")
	query(t, target, `CREATE ROLE `+name+` LOGIN; ALTER DATABASE `+name+` OWNER TO `+name)

	calls := filepath.Join(t.TempDir(), "calls")
	owner := backup.Database{
		URL: target + "&user=" + name + "&password=open%20sesame'%26%40&pool_max_conns=3&default_query_exec_mode=cache_describe",
		Bin: source.WrapTools(`echo "$tool $*" >>'` + calls + `'; echo "$PGPASSWORD" >'` + calls + `'.$tool; exec "$real" "$@"`),
	}
	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, source.URL), owner))
	var again bytes.Buffer
	_, err = backup.Write(t.Context(), owner, &again)
	apptest.Must(t, err)
	third := testdb.Empty(t)
	apptest.Must(t, apptest.Restore(t, again.Bytes(), apptest.Database(third)))

	wantSame(t, everything(t, third), everything(t, source.URL))
	apptest.OpenAt(t, owner.URL).Register("Ada", "Okonte", apptest.Kiel)
	read := func(name string) string {
		text, err := os.ReadFile(name)
		apptest.Must(t, err)
		return strings.TrimSpace(string(text))
	}
	if lines := read(calls); strings.Contains(lines, "sesame") || strings.Count(lines, "user='"+name+"'") != 2 {
		t.Errorf("the command lines were:\n%s", lines)
	}
	wantSame(t, []string{read(calls + ".psql"), read(calls + ".pg_dump")}, []string{password, password})
}
