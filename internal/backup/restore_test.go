package backup_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/auth"
	"domicile/internal/backup"
	"domicile/internal/platform/schema"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func TestARestoreGivesTheSameDatabase(t *testing.T) {
	t.Parallel()
	source := filled(t)
	file, want := apptest.Backup(t, source.URL), everything(t, source.URL)

	served := apptest.Open(t)
	_, err := served.Vault.NewSetupLink(t.Context())
	apptest.Must(t, err)
	for name, url := range map[string]string{"empty": testdb.Empty(t), "set up": served.URL, "set up by an older release": older(t, 2)} {
		t.Run(name, func(t *testing.T) {
			apptest.Must(t, apptest.Restore(t, file, apptest.Database(url)))
			wantSame(t, everything(t, url), want)
		})
	}
}

func TestAServerThatRunsOnTheEmptyDatabaseGoesOn(t *testing.T) {
	t.Parallel()
	file, server := apptest.Backup(t, filled(t).URL), apptest.Open(t)
	server.StartWorker()
	apptest.Must(t, server.StartSealing(t.Context()))
	server.CatchUp()

	apptest.Must(t, apptest.Restore(t, file, apptest.Database(server.URL)))

	receipt := server.Register("Ada", "Okonte", apptest.Kiel)
	if receipt.Position != 3 || !server.Reader.Await(t.Context(), receipt.Position, apptest.Patience) {
		t.Errorf("position %d did not follow the backup's into the reports", receipt.Position)
	}
}

func TestAnOlderDatabaseIsNeverMigrated(t *testing.T) {
	t.Parallel()
	source, target := older(t, 3), testdb.New(t)
	want := everything(t, source)

	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, source), apptest.Database(target)))

	wantSame(t, everything(t, source), want)
	wantSame(t, everything(t, target), want)
	apptest.OpenAt(t, target).Register("Ada", "Okonte", apptest.Kiel)
}

const newerSchema = `INSERT INTO goose_db_version (version_id, is_applied) VALUES ((` + schema.VersionQuery + `) + 1, true)`

func TestARefusedRestoreChangesNothing(t *testing.T) {
	t.Parallel()
	source := filled(t)
	file := apptest.Backup(t, source.URL)
	with := func(url, sql string) string {
		query(t, url, sql)
		return url
	}
	const foreignRows = `CREATE TABLE invoices AS SELECT 1`
	dies := func(after string) string {
		return source.WrapTools(`[ $tool = pg_restore ] && [ "$2" != --list ] || exec "$real" "$@"; "$real" "$@" | sed '/` + after + `/q'; echo "out of memory" >&2; exit 1`)
	}

	for name, c := range map[string]struct{ url, bin, want string }{
		"a register":                     {url: source.URL, want: backup.ErrHoldsData.Error()},
		"another program's rows":         {url: with(testdb.Empty(t), foreignRows), want: backup.ErrHoldsData.Error()},
		"such rows beside a set-up":      {url: with(testdb.New(t), foreignRows), want: backup.ErrHoldsData.Error()},
		"another program's empty table":  {url: with(testdb.Empty(t), `CREATE TABLE tokens ()`), want: `"tokens" already exists`},
		"a newer set-up":                 {url: with(testdb.New(t), newerSchema), want: "newer Domicile"},
		"pg_restore dies among the rows": {url: testdb.New(t), bin: dies("^COPY public.events"), want: "out of memory"},
		"pg_restore dies at the end":     {url: testdb.New(t), bin: dies("^CREATE TRIGGER"), want: "out of memory"},
	} {
		t.Run(name, func(t *testing.T) {
			target, before := apptest.Database(c.url), everything(t, c.url)
			if c.bin != "" {
				target.Bin = c.bin
			}
			wantError(t, apptest.Restore(t, file, target), c.want)
			wantSame(t, everything(t, c.url), before)
		})
	}
}

func TestWhatIsNotTheRegistersStays(t *testing.T) {
	t.Parallel()
	target := testdb.New(t)
	query(t, target, `CREATE FUNCTION monitor() RETURNS int LANGUAGE sql RETURN 7`)

	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, filled(t).URL), apptest.Database(target)))

	wantSame(t, query(t, target, `SELECT monitor()`), []string{"7"})
}

func TestSignInsLinksAndUploadsDoNotComeBack(t *testing.T) {
	t.Parallel()
	source, target := filled(t), testdb.Empty(t)
	var tokens []auth.Token
	batch := &pgx.Batch{}
	for _, kind := range []auth.Kind{auth.Session, auth.Link, auth.Setup, auth.API, auth.Device, auth.Challenge, auth.Recovery} {
		token := auth.NewToken(kind, uuid.New(), auth.ResetLife)
		token.QueueStore(batch)
		tokens = append(tokens, token)
	}
	batch.Queue(`INSERT INTO uploads VALUES ('id', gen_random_uuid(), 'infinity', 'file', 'answers')`)
	apptest.Must(t, source.Pool.SendBatch(t.Context(), batch).Close())

	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, source.URL), apptest.Database(target)))

	restored := apptest.OpenAt(t, target)
	for _, token := range tokens {
		_, err := restored.Vault.Find(t.Context(), token.Kind, token.Secret)
		if ended := errors.Is(err, auth.ErrUnknownToken); ended == slices.Contains([]auth.Kind{auth.API, auth.Device, auth.Recovery}, token.Kind) {
			t.Errorf("looking up the %s token: %v", token.Kind, err)
		}
	}
	if restored.Count(`SELECT count(*) FROM uploads`) > 0 {
		t.Error("an upload came back")
	}
}
