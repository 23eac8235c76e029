package projections

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// rewrite makes the rows of this set the only ones under these ids. It writes just
// the rows that differ, and moves the totals by that difference, so repeating it changes nothing.
func (p projection) rewrite(ids []uuid.UUID, set eventstore.Set) (eventstore.Rewrite, error) {
	rows, err := p.rows.encode(set)
	if err != nil {
		return eventstore.Rewrite{}, fmt.Errorf("project %s: %w", p.name, err)
	}
	return eventstore.Rewrite{SQL: rewriteStatements()[p.name], Rows: rows, Streams: ids}, nil
}

func (p projection) queueReplace(batch *pgx.Batch, ids []uuid.UUID, set eventstore.Set) error {
	rewrite, err := p.rewrite(ids, set)
	if err == nil {
		p.queue(batch, rewrite)
	}
	return err
}

func (p projection) queue(batch *pgx.Batch, rewrite eventstore.Rewrite) {
	rewrite.Queue(batch)
	if p.hasTotals() {
		batch.Queue(`DELETE FROM ` + p.totalsTable() + ` WHERE total = 0`)
	}
}

var rewriteStatements = sync.OnceValue(func() map[string]string {
	statements := map[string]string{}
	for _, p := range slices.Concat(lists, reports) {
		statements[p.name] = p.rewriteStatement()
	}
	return statements
})

// rewriteStatement updates a row whose key stays, so that ending a period touches no index.
// A row's place is safe to use: it is read in the same statement, under the lock that all writers of the table hold.
func (p projection) rewriteStatement() string {
	diff := fmt.Sprintf(`
		SELECT place, old, fresh
		FROM (SELECT ctid AS place, stored AS old, %[2]s FROM %[1]s stored WHERE %[3]s = ANY($2)) AS stored
		FULL JOIN (SELECT due AS fresh, %[2]s FROM json_populate_recordset(NULL::%[1]s, $1::json) AS due) AS due USING (%[2]s)
		WHERE old IS DISTINCT FROM fresh`, p.table, strings.TrimSuffix(p.owner()+", "+p.key, ", "), p.owner())
	columns, values := strings.Join(p.rows.columns, ", "), "(fresh)."+strings.Join(p.rows.columns, ", (fresh).")
	lacking := "(fresh)." + p.owner() + " IS NULL"
	if !p.hasTotals() { // MERGE starts sooner, but cannot share its source with the totals
		return fmt.Sprintf(`
			MERGE INTO %s line USING (%s) AS diff ON line.ctid = place
			WHEN MATCHED AND %s THEN DELETE
			WHEN MATCHED THEN UPDATE SET (%s) = (%s)
			WHEN NOT MATCHED THEN INSERT (%[4]s) VALUES (%[5]s)`, p.table, diff, lacking, columns, values)
	}
	return fmt.Sprintf(`
		WITH changed AS (%[2]s),
		deleted AS (DELETE FROM %[1]s line USING changed WHERE line.ctid = place AND %[3]s),
		updated AS (UPDATE %[1]s line SET (%[4]s) = (%[5]s) FROM changed WHERE line.ctid = place AND NOT %[3]s),
		inserted AS (INSERT INTO %[1]s (%[4]s) SELECT %[5]s FROM changed WHERE place IS NULL)`, p.table, diff, lacking, columns, values) +
		p.countIn(`(
			SELECT (old).*, -1 AS sign FROM changed WHERE place IS NOT NULL
			UNION ALL
			SELECT (fresh).*, 1 FROM changed WHERE NOT `+lacking+`) AS signed`)
}
