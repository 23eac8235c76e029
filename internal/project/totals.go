package project

import "github.com/jackc/pgx/v5"

// Totals describes how a report's rows add up. Each amount is kept three times, under its
// year, month and day, so that a sum over any period reads few rows however many people there are.
type Totals struct {
	Keys    string // the columns to count by
	Amounts string // SQL: the (day, amount) pairs that one row contributes
}

func (p Projection) totalsTable() string { return p.Table + "_totals" }

// sums adds up the rows of source, each times sign, in the shape of the totals table.
func (p Projection) sums(source, sign string) string {
	return `
		SELECT grains.grain::grain, date_trunc(grains.grain, amounts.day::timestamp)::date AS day, ` + p.Totals.Keys + `,
		       sum(amount * ` + sign + `)::int AS total
		FROM ` + source + `, LATERAL (VALUES ` + p.Totals.Amounts + `) AS amounts (day, amount),
		     (VALUES ('year'), ('month'), ('day')) AS grains (grain)
		WHERE amounts.day IS NOT NULL
		GROUP BY 1, 2, ` + p.Totals.Keys + `
		HAVING sum(amount * ` + sign + `) <> 0`
}

// addToTotals moves the totals by some rows, which have the sign 1 if they come and -1 if they go.
func (p Projection) addToTotals(signed string) string {
	return `
		INSERT INTO ` + p.totalsTable() + ` AS totals ` + p.sums(signed, "sign") + `
		ON CONFLICT (grain, day, ` + p.Totals.Keys + `) DO UPDATE SET total = totals.total + excluded.total`
}

// miscounted selects the totals that are not the sum of their rows, as they should be.
func (p Projection) miscounted() string {
	key := `grain, day, ` + p.Totals.Keys
	return `
		SELECT ` + key + `, coalesce(fresh.total, 0)
		FROM (` + p.sums(p.Table, "1") + `) AS fresh FULL JOIN ` + p.totalsTable() + ` old USING (` + key + `)
		WHERE fresh.total IS DISTINCT FROM old.total`
}

// queueRecount sets the totals from the rows, and writes only those that differ.
func (p Projection) queueRecount(batch *pgx.Batch) {
	batch.Queue(`SET LOCAL enable_seqscan = on`)
	batch.Queue(`
		INSERT INTO ` + p.totalsTable() + p.miscounted() + `
		ON CONFLICT (grain, day, ` + p.Totals.Keys + `) DO UPDATE SET total = excluded.total`)
	batch.Queue(`DELETE FROM ` + p.totalsTable() + ` WHERE total = 0`)
}
