package project

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// rewrite makes the rows of this set the only ones under these ids. It writes just
// the rows that differ, and moves the totals by that difference, so repeating it changes nothing.
func (p Projection) rewrite(ids []uuid.UUID, set eventstore.Set) (eventstore.Rewrite, error) {
	rows, err := p.Rows.encode(set)
	if err != nil {
		return eventstore.Rewrite{}, fmt.Errorf("project %s: %w", p.Table, err)
	}
	return eventstore.Rewrite{SQL: p.statement, Rows: rows, Streams: ids}, nil
}

// replacement queues the rewrite of some streams' rows. It needs the lock that their writers hold.
type replacement func(ctx context.Context, q eventstore.Querier, writes *pgx.Batch) error

// replacing does all that can be done without that lock.
func replacing(ids []uuid.UUID, set eventstore.Set, tables ...Projection) replacement {
	var (
		rewrites = make([]eventstore.Rewrite, len(tables))
		errs     = make([]error, len(tables))
	)
	for i, table := range tables {
		if table.Derived == nil {
			rewrites[i], errs[i] = table.rewrite(ids, set)
		}
	}
	return func(ctx context.Context, q eventstore.Querier, writes *pgx.Batch) error {
		for i, table := range tables {
			if table.Derived == nil {
				rewrites[i].Queue(writes)
			} else {
				errs[i] = table.Derived.Follow(ctx, q, ids, set, writes)
			}
		}
		return errors.Join(errs...)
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
