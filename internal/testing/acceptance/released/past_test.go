package released_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
	"domicile/projections"
)

func TestTheFirstReleasesPastSaysThatItIsIncompleteUntilItIsWrittenAgain(t *testing.T) {
	t.Parallel()
	database := testdb.Empty(t)
	apptest.Must(t, apptest.Restore(t, read(t, "testdata", "001", backupFile), apptest.Database(database)))
	var first, last time.Time
	old := connect(t, database)
	apptest.Must(t, old.QueryRow(t.Context(), `SELECT min(recorded_at), max(recorded_at) FROM events`).Scan(&first, &last))
	rows, _ := old.Query(t.Context(), `
		SELECT concat_ws(' ', person_id, family_name, street) FROM known_addresses
		WHERE known_until = 'infinity' AND DATE '2024-06-01' BETWEEN first_day AND last_day ORDER BY person_id`)
	want, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(want) == 0 {
		t.Fatalf("the fixture has the rows %q: %v", want, err)
	}

	a := apptest.OpenAt(t, database)
	list := func() (lines []string, _ projections.Freshness) {
		found, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: apptest.Day("2024-06-01"), KnownAt: last, Status: projections.All})
		apptest.Must(t, err)
		for _, e := range found.Items {
			lines = append(lines, fmt.Sprint(e.Person, " ", e.Name.Family, " ", e.Address.Street))
		}
		return slices.Sorted(slices.Values(lines)), found.Freshness
	}

	if got, fresh := list(); len(got) > 0 || fresh.Final || !fresh.Behind || !fresh.UpTo.Before(first) {
		t.Errorf("right after the upgrade, the list has %q and says %+v", got, fresh)
	}
	a.CatchUp()
	if got, fresh := list(); !slices.Equal(got, want) || !fresh.Final || !fresh.UpTo.Equal(last) {
		t.Errorf("once it has caught up, the list says %+v (-released +upgraded):\n%s", fresh, cmp.Diff(want, got))
	}
}
