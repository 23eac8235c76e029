package backup_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
	"domicile/migrations"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// filled is a register with a little of everything that a person leaves behind.
func filled(t *testing.T) *apptest.App {
	t.Helper()
	a := apptest.Open(t)
	a.Move(a.Register("Jörg", `O'Weiß\dorn`, apptest.Bonn), apptest.Graz, "2024-03-01")
	a.CatchUp()
	return a
}

// older is a database as the first migrations left it.
func older(t *testing.T, version int64) string {
	t.Helper()
	url := testdb.Empty(t)
	config, err := pgx.ParseConfig(url)
	apptest.Must(t, err)
	db := stdlib.OpenDB(*config)
	defer func() { _ = db.Close() }()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files)
	apptest.Must(t, err)
	_, err = provider.UpTo(t.Context(), version)
	apptest.Must(t, err)
	return url
}

// query runs SQL without opening the register, which would migrate it. It returns the last statement's rows.
func query(t *testing.T, url, sql string) (rows []string) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	apptest.Must(t, err)
	defer func() { _ = conn.Close(t.Context()) }()
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	apptest.Must(t, err)
	for _, row := range results[len(results)-1].Rows {
		rows = append(rows, string(row[0]))
	}
	return rows
}

// everything lists a database's objects and rows.
func everything(t *testing.T, url string) []string {
	t.Helper()
	return query(t, url, `
		SELECT pg_describe_object(classid, objid, 0) FROM pg_depend WHERE refobjid = 'public'::regnamespace
		UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
		UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
		UNION ALL SELECT sequencename || ' ' || coalesce(last_value, 0) FROM pg_sequences
		UNION ALL SELECT tablename || ' ' || query_to_xml(format('SELECT t::text FROM %I t ORDER BY 1', tablename), true, true, '')::text
		          FROM pg_tables WHERE schemaname = 'public'
		ORDER BY 1`)
}

func wantSame(t *testing.T, got, want []string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}
