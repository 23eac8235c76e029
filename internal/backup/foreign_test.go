package backup_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"domicile/internal/backup"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

// monitoring is what an administrator might put beside the register, and onto it.
const monitoring = `
	CREATE EXTENSION pg_stat_statements;
	CREATE VIEW slow_queries AS SELECT query FROM pg_stat_statements;
	CREATE FUNCTION slowest() RETURNS SETOF pg_stat_statements LANGUAGE sql AS 'TABLE pg_stat_statements';
	CREATE TABLE "Audit Trail" (id serial PRIMARY KEY, position bigint REFERENCES events, note text);
	INSERT INTO "Audit Trail" (note) VALUES ('not the register''s');
	CREATE SCHEMA watch;
	CREATE TABLE watch.events AS SELECT 1;
	CREATE FUNCTION watch.audit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
	CREATE TRIGGER audit AFTER INSERT ON events EXECUTE FUNCTION watch.audit();
	CREATE POLICY watchers ON events USING (EXISTS (SELECT FROM watch.events))`

func TestABackupHoldsTheRegistersOwnObjectsAndRestores(t *testing.T) {
	t.Parallel()
	source, target := filled(t), testdb.Empty(t)
	want := everything(t, source.URL)
	source.Exec(monitoring)

	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, source.URL), apptest.Database(target)))

	wantSame(t, everything(t, target), want)
	wantSame(t, query(t, target, `SELECT nspname FROM pg_namespace WHERE nspname = 'watch'`), nil)
}

// The first release dumped the whole database.
func TestABackupOfAWholeDatabaseRestoresItsRegister(t *testing.T) {
	t.Parallel()
	source, target := filled(t), testdb.Empty(t)
	want := everything(t, source.URL)
	source.Exec(monitoring)
	whole := source.WrapTools(`for word; do shift; case $word in --exclude-schema=*|--exclude-table=*) ;; *) set -- "$@" "$word" ;; esac; done; exec "$real" "$@"`)
	var file bytes.Buffer
	_, err := backup.Write(t.Context(), backup.Database{URL: source.URL, Bin: whole}, &file)
	apptest.Must(t, err)
	if !bytes.Contains(file.Bytes(), []byte("slow_queries")) {
		t.Fatal("the archive lacks the view")
	}

	apptest.Must(t, apptest.Restore(t, file.Bytes(), apptest.Database(target)))

	wantSame(t, everything(t, target), want)
}

func TestWhatAnotherRoleKeepsToItselfDoesNotStopABackup(t *testing.T) {
	t.Parallel()
	admin, target := testdb.Empty(t), testdb.Empty(t)
	role, url := testdb.Role(t, admin)
	query(t, admin, `ALTER DATABASE `+role+` OWNER TO `+role)
	apptest.OpenAt(t, url).Register("Ada", "Okonte", apptest.Bonn)
	want := everything(t, admin)
	query(t, admin, `CREATE SCHEMA billing; CREATE TABLE billing.invoices AS SELECT 1; CREATE TABLE salaries (id serial)`)

	file := apptest.Backup(t, url)
	apptest.Must(t, apptest.Restore(t, file, apptest.Database(target)))

	wantSame(t, everything(t, target), want)
	if bytes.Contains(file, []byte("invoices")) || bytes.Contains(file, []byte("salaries")) {
		t.Error("the file holds another role's tables")
	}
}

func TestARegisterMovesBetweenSchemas(t *testing.T) {
	t.Parallel()
	source, managed, private := apptest.Open(t), testdb.Empty(t), testdb.Empty(t)
	source.Register("public.events", `"Own Schema".events extensions.gin_trgm_ops`, apptest.Bonn)
	role, url := testdb.Role(t, managed)
	query(t, managed, `
		CREATE SCHEMA "Own Schema" AUTHORIZATION `+role+`; ALTER ROLE `+role+` SET search_path = "Own Schema";
		CREATE SCHEMA extensions; CREATE EXTENSION pg_trgm SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO PUBLIC`)

	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, source.URL), apptest.Database(url)))
	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, url), apptest.Database(private)))

	wantSame(t, everything(t, private), everything(t, source.URL))
	apptest.OpenAt(t, url).Register("Ada", "Okonte", apptest.Kiel)
}

func TestARestoreMakesTheSchemaThatTheSearchPathNames(t *testing.T) {
	t.Parallel()
	source, target := testdb.Empty(t)+"&search_path=hr", testdb.Empty(t)+"&search_path=hr"
	query(t, source, `CREATE SCHEMA hr`)
	apptest.OpenAt(t, source).Register("Ada", "Okonte", apptest.Bonn)

	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, source), apptest.Database(target)))

	wantSame(t, query(t, target, `SELECT count(*) FROM hr.events`), []string{"1"})
}

func TestARestoreNamesTheRightThatItsRoleLacks(t *testing.T) {
	t.Parallel()
	target := testdb.Empty(t)
	role, url := testdb.Role(t, target)

	err := apptest.Restore(t, apptest.Backup(t, testdb.New(t)), apptest.Database(url))

	wantError(t, err, "GRANT CREATE ON SCHEMA public TO "+role)
	if slices.ContainsFunc(everything(t, target), func(object string) bool { return strings.Contains(object, "pg_trgm") }) {
		t.Error("the extension was left behind")
	}
}
