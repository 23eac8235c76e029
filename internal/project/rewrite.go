package project

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// rewrite makes the rows of this set the only ones under these ids, in each of the tables. It writes just
// the rows that differ, and moves the totals by that difference, so repeating it changes nothing.
func (p Projection) rewrite(ids []uuid.UUID, set eventstore.Set) (all []eventstore.Rewrite, _ error) {
	for _, table := range p.tables() {
		rows, err := table.Rows.encode(set)
		if err != nil {
			return nil, fmt.Errorf("project %s: %w", p.Name, err)
		}
		all = append(all, eventstore.Rewrite{SQL: table.statement, Rows: rows, Streams: ids})
	}
	return all, nil
}

// replacement queues the rewrite of some streams' rows. It needs the lock that their writers hold.
type replacement func(ctx context.Context, q eventstore.Querier, writes *pgx.Batch) error

// replacing does all that can be done without that lock.
func (p Projection) replacing(ids []uuid.UUID, set eventstore.Set) replacement {
	if p.Derived != nil {
		return func(ctx context.Context, q eventstore.Querier, writes *pgx.Batch) error {
			return p.Derived.Follow(ctx, q, ids, set, writes)
		}
	}
	rewrites, err := p.rewrite(ids, set)
	return func(_ context.Context, _ eventstore.Querier, writes *pgx.Batch) error {
		for _, rewrite := range rewrites {
			rewrite.Queue(writes)
		}
		return err
	}
}

// rewriteStatement updates a row whose key stays, so that ending a period touches no index.
// A row's place is safe to use: it is read in the same statement, under the lock that all writers of the table hold.
func (p Projection) rewriteStatement() string {
	diff := fmt.Sprintf(`
		SELECT place, old, fresh
		FROM (SELECT ctid AS place, stored AS old, %[2]s FROM %[1]s stored WHERE %[3]s = ANY($2)) AS stored
		FULL JOIN (SELECT due AS fresh, %[2]s FROM json_populate_recordset(NULL::%[1]s, $1::json) AS due) AS due USING (%[2]s)
		WHERE old IS DISTINCT FROM fresh`, p.Table, strings.TrimSuffix(p.owner()+", "+p.Key, ", "), p.owner())
	columns, values := strings.Join(p.Rows.columns, ", "), "(fresh)."+strings.Join(p.Rows.columns, ", (fresh).")
	lacking := "(fresh)." + p.owner() + " IS NULL"
	if !p.hasTotals() { // MERGE starts sooner, but cannot share its source with the totals
		return fmt.Sprintf(`
			MERGE INTO %s existing USING (%s) AS diff ON existing.ctid = place
			WHEN MATCHED AND %s THEN DELETE
			WHEN MATCHED THEN UPDATE SET (%s) = (%s)
			WHEN NOT MATCHED THEN INSERT (%[4]s) VALUES (%[5]s)`, p.Table, diff, lacking, columns, values)
	}
	return fmt.Sprintf(`
		WITH changed AS (%[2]s),
		deleted AS (DELETE FROM %[1]s existing USING changed WHERE existing.ctid = place AND %[3]s),
		updated AS (UPDATE %[1]s existing SET (%[4]s) = (%[5]s) FROM changed WHERE existing.ctid = place AND NOT %[3]s),
		inserted AS (INSERT INTO %[1]s (%[4]s) SELECT %[5]s FROM changed WHERE place IS NULL)`, p.Table, diff, lacking, columns, values) +
		p.addToTotals(`(
			SELECT (old).*, -1 AS sign FROM changed WHERE place IS NOT NULL
			UNION ALL
			SELECT (fresh).*, 1 FROM changed WHERE NOT `+lacking+`) AS signed`)
}
