package eventstore

import (
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/testing/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestAKeyedQueryLeavesNothingBehindHoweverItEnds(t *testing.T) {
	ctx := t.Context()
	pool, err := pgxpool.New(ctx, testdb.Empty(t)+"&pool_max_conns=1")
	if err != nil {
		t.Fatal(err)
	}
	const mode = `current_setting('plan_cache_mode')`
	for sql, want := range map[string][]string{
		`SELECT ` + mode:                    {"force_generic_plan"},
		`SELECT (1 / (random() * 0))::text`: nil,
		`SELECT nonsense`:                   nil,
	} {
		rows, _ := Keyed(pool).Query(ctx, sql)
		got, err := pgx.CollectRows(rows, pgx.RowTo[string])
		if !slices.Equal(got, want) || (err != nil) != (want == nil) || pool.Stat().AcquiredConns() > 0 {
			t.Fatalf("%s gave %q and %v, and keeps %d connections", sql, got, err, pool.Stat().AcquiredConns())
		}
		var first string
		if err := Keyed(pool).QueryRow(ctx, sql).Scan(&first); (err != nil) != (want == nil) || pool.Stat().AcquiredConns() > 0 {
			t.Fatalf("%s as one row gave %v, and keeps %d connections", sql, err, pool.Stat().AcquiredConns())
		}
	}
	var after string
	if err := pool.QueryRow(ctx, `SELECT `+mode).Scan(&after); err != nil || after != "auto" {
		t.Errorf("the session is left with %q and %v", after, err)
	}
	pool.Close()
}
