package released_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

// The fixtures hold every event in every schema, so a new one joins this test by itself.
func TestNoEventKeepsAnAddressUnderItsVeil(t *testing.T) {
	t.Parallel()
	for _, folder := range fixtures(t) {
		database := testdb.Empty(t)
		apptest.Must(t, apptest.Restore(t, read(t, folder, backupFile), apptest.Database(database)))
		a := apptest.OpenAt(t, database)
		// A street is taken without its number.
		secrets := a.Strings(`
			SELECT DISTINCT regexp_replace(value #>> '{}', '[ ,]*\d+\w?$', '') FROM events,
				unnest('{street, extra, reason, note, answer}'::text[]) AS key, jsonb_path_query(data, ('strict $.**.' || key)::jsonpath, '{}', true) AS value
			WHERE stream_kind <> 'fields' AND length(value #>> '{}') > 7`)
		if len(secrets) < 10 {
			t.Fatalf("%s has only the addresses %q", folder, secrets)
		}

		ctx := access.With(t.Context(), access.Of(uuid.New(), account.Access{NoAddresses: true}, a.Today()))
		rows, _ := a.Store.Seen().Query(ctx, `
			SELECT type || ' ' || data::text FROM events WHERE data IS NOT NULL UNION ALL SELECT concat(before, after) FROM handover_rows`)
		veiled, err := pgx.CollectRows(rows, pgx.RowTo[string])
		apptest.Must(t, err)
		for _, text := range veiled {
			for _, secret := range append(secrets, `"city":`, `"postal_code":`) {
				if strings.Contains(text, secret) {
					t.Errorf("%q is left in %s", secret, text)
				}
			}
		}
		for ids, err := range eventstore.Streams(ctx, a.Store.Seen(), eventstore.PersonKind, 100) {
			apptest.Must(t, err)
			seen, err := eventstore.Fold(ctx, a.Store.Seen(), eventstore.PersonKind, ids, eventstore.Latest)
			apptest.Must(t, err)
			for _, p := range seen.People {
				if whole := a.Person(p.ID()); p.DetailsOn(a.Today()) != whole.DetailsOn(a.Today()) || len(p.Timeline()) != len(whole.Timeline()) {
					t.Errorf("the veil has changed more of %s than their addresses", p.ID())
				}
			}
		}
	}
}
