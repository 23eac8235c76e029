package schema_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"domicile/internal/platform/schema"
	"domicile/internal/testing/testdb"
)

func migrate(t *testing.T, url string) error {
	t.Helper()
	config, err := pgx.ParseConfig(url)
	if err != nil {
		t.Fatal(err)
	}
	return schema.Migrate(t.Context(), config)
}

func TestTheRemedyThatAStartNamesWorks(t *testing.T) {
	t.Parallel()
	const mayCreate = `GRANT CREATE ON SCHEMA public TO ME;`
	for name, c := range map[string]struct{ given, remedy string }{
		"public is closed":         {`GRANT CREATE ON DATABASE ME TO ME`, `GRANT CREATE ON SCHEMA public TO ME`},
		"public is gone":           {`DROP SCHEMA public; GRANT CREATE ON DATABASE ME TO ME`, `CREATE SCHEMA ME AUTHORIZATION ME`},
		"extensions are forbidden": {mayCreate, `CREATE EXTENSION pg_trgm`},
		"pg_trgm is out of reach":  {mayCreate + `CREATE SCHEMA extensions; CREATE EXTENSION pg_trgm SCHEMA extensions`, `GRANT USAGE ON SCHEMA extensions TO ME`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			admin := testdb.Empty(t)
			role, url := testdb.Role(t, admin)
			named := func(sql string) string { return regexp.MustCompile(`\bME\b`).ReplaceAllString(sql, role) }
			testdb.Exec(t, admin, named(c.given))

			err := migrate(t, url)

			if err == nil || !strings.Contains(err.Error(), named(c.remedy)) || strings.Contains(err.Error(), "SQLSTATE") {
				t.Fatalf("got %v, want the remedy %s", err, c.remedy)
			}
			testdb.Exec(t, admin, named(c.remedy))
			if err := migrate(t, url); err != nil {
				t.Errorf("after the remedy: %v", err)
			}
		})
	}
}

func TestAProviderThatRefusesTheExtensionIsQuoted(t *testing.T) {
	t.Parallel()
	url := testdb.Empty(t)
	testdb.Exec(t, url, `
		CREATE FUNCTION refuse() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN RAISE feature_not_supported USING MESSAGE = 'not allow-listed'; END $$;
		CREATE EVENT TRIGGER allow_list ON ddl_command_start WHEN TAG IN ('CREATE EXTENSION') EXECUTE FUNCTION refuse()`)

	err := migrate(t, url)

	if err == nil || !strings.Contains(err.Error(), "not allow-listed") || !strings.Contains(err.Error(), "azure.extensions") {
		t.Errorf("got %v, want the provider's words and the remedy", err)
	}
}

func TestTrigramsAreFoundInAnotherSchema(t *testing.T) {
	t.Parallel()
	url := testdb.Empty(t)
	testdb.Exec(t, url, `CREATE SCHEMA "Shared Extensions"; CREATE EXTENSION pg_trgm SCHEMA "Shared Extensions"`)

	if err := migrate(t, url); err != nil {
		t.Fatal(err)
	}

	wantNumber(t, connect(t, url), `SELECT count(*) FROM pg_tables WHERE schemaname = 'Shared Extensions'`, 0)
}
