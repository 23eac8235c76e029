package project

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Totals describes how a report's rows add up. A row counts in one total at most, and no total is zero.
// Their table has the columns month, if they are monthly, then the keys, then total.
type Totals struct {
	Keys    string // the columns to count by
	Monthly bool   // they are also counted by the month of the column day
	Only    string // SQL: the condition for a row to count; empty if all do
	Amount  string // SQL: what a row counts for; empty for 1
}

func (p Projection) totalsTable() string { return p.Table + "_totals" }

// key is the primary key of the totals table.
func (t Totals) key() string {
	if t.Monthly {
		return "month, " + t.Keys
	}
	return t.Keys
}

// keyOf is the key as columns of one table.
func (t Totals) keyOf(table string) string {
	return table + "." + strings.ReplaceAll(t.key(), ", ", ", "+table+".")
}

// sums adds up the rows of source, each times sign, in the shape of the totals table.
func (t Totals) sums(source, sign string) string {
	columns := t.Keys
	if t.Monthly {
		columns = "date_trunc('month', day::timestamp)::date AS month, " + columns
	}
	return fmt.Sprintf(`SELECT %s, sum(%s * %s)::int AS total FROM %s WHERE %s GROUP BY %s HAVING sum(%[2]s * %[3]s) <> 0`,
		columns, cmp.Or(t.Amount, "1"), sign, source, cmp.Or(t.Only, "true"), t.key())
}

// addToTotals moves the totals by some rows, which have the sign 1 if they come and -1 if they go.
func (p Projection) addToTotals(signed string) string {
	return p.moveTotals(p.Totals.sums(signed, "sign"))
}

// moveTotals adds differences to the totals, under the lock that all their writers hold.
// Each total is looked up by itself: a plain join would be planned as a pass over all of them while they are few.
func (p Projection) moveTotals(differences string) string {
	return fmt.Sprintf(`
		MERGE INTO %[1]s totals
		USING (%[2]s) AS difference
			LEFT JOIN LATERAL (SELECT ctid AS place FROM %[1]s stored WHERE (%[3]s) = (%[4]s) LIMIT 1) AS stored ON true
		ON totals.ctid = stored.place
		WHEN MATCHED AND totals.total + difference.total = 0 THEN DELETE
		WHEN MATCHED THEN UPDATE SET total = totals.total + difference.total
		WHEN NOT MATCHED THEN INSERT VALUES (%[4]s, difference.total)`,
		p.totalsTable(), differences, p.Totals.keyOf("stored"), p.Totals.keyOf("difference"))
}

// miscounted selects the totals that are not the sum of their rows, each with what it lacks.
func (p Projection) miscounted() string {
	return fmt.Sprintf(`
		SELECT %[1]s, coalesce(fresh.total, 0) - coalesce(old.total, 0) AS total
		FROM (%[2]s) AS fresh FULL JOIN %[3]s old USING (%[1]s)
		WHERE fresh.total IS DISTINCT FROM old.total`, p.Totals.key(), p.Totals.sums(p.Table, "1"), p.totalsTable())
}

// queueRecount sets the totals from the rows, and writes only those that differ.
func (p Projection) queueRecount(batch *pgx.Batch) {
	batch.Queue(`SET LOCAL enable_seqscan = on`)
	batch.Queue(p.moveTotals(p.miscounted()))
}
