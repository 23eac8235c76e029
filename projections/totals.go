package projections

import (
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// totals describes how a report's rows add up. Each amount is kept three times, under its
// year, month and day, so that a sum over any period reads few rows however many people there are.
type totals struct {
	keys    string // the columns to count by
	amounts string // SQL: the (day, amount) pairs that one row contributes
}

// whileItHolds counts a span in on its first day and out after its last.
// The sum up to a day is then the number of spans that hold on it.
const whileItHolds = `(first_day, 1), (nullif(last_day, '9999-12-31') + 1, -1)`

func (p projection) totalsTable() string { return p.table + "_totals" }

// sums adds up the rows of source, each times sign, in the shape of the totals table.
func (p projection) sums(source, sign string) string {
	return `
		SELECT grains.grain::grain, date_trunc(grains.grain, amounts.day::timestamp)::date AS day, ` + p.totals.keys + `,
		       sum(amount * ` + sign + `)::int AS total
		FROM ` + source + `, LATERAL (VALUES ` + p.totals.amounts + `) AS amounts (day, amount),
		     (VALUES ('year'), ('month'), ('day')) AS grains (grain)
		WHERE amounts.day IS NOT NULL
		GROUP BY 1, 2, ` + p.totals.keys + `
		HAVING sum(amount * ` + sign + `) <> 0`
}

// countIn moves the totals by some rows, which have the sign 1 if they come and -1 if they go.
func (p projection) countIn(signed string) string {
	return `
		INSERT INTO ` + p.totalsTable() + ` AS totals ` + p.sums(signed, "sign") + `
		ON CONFLICT (grain, day, ` + p.totals.keys + `) DO UPDATE SET total = totals.total + excluded.total`
}

// miscounted selects the totals that are not the sum of their rows, as they should be.
func (p projection) miscounted() string {
	key := `grain, day, ` + p.totals.keys
	return `
		SELECT ` + key + `, coalesce(fresh.total, 0)
		FROM (` + p.sums(p.table, "1") + `) AS fresh FULL JOIN ` + p.totalsTable() + ` old USING (` + key + `)
		WHERE fresh.total IS DISTINCT FROM old.total`
}

// queueRecount sets the totals from the rows, and writes only those that differ.
func (p projection) queueRecount(batch *pgx.Batch) {
	batch.Queue(`SET LOCAL enable_seqscan = on`)
	batch.Queue(`
		INSERT INTO ` + p.totalsTable() + p.miscounted() + `
		ON CONFLICT (grain, day, ` + p.totals.keys + `) DO UPDATE SET total = excluded.total`)
	batch.Queue(`DELETE FROM ` + p.totalsTable() + ` WHERE total = 0`)
}

// bucketRun is the totals of one grain whose days are from first up to, but not including, end.
type bucketRun struct {
	grain      string
	first, end civil.Date
}

// cover splits a period into whole years, and the whole months and the days at its edges.
func cover(period domain.Period) []bucketRun {
	first, end := period.First, period.Last.AddDays(1)
	var runs []bucketRun
	take := func(grain string, until civil.Date) {
		if first.Before(until) && !until.After(end) {
			runs = append(runs, bucketRun{grain, first, until})
			first = until
		}
	}
	take("day", monthOf(first.AddDays(-1)).AddMonths(1))
	take("month", yearOf(first.AddDays(-1)).AddYears(1))
	take("year", yearOf(end))
	take("month", monthOf(end))
	take("day", end)
	return runs
}

// within is the condition for the totals that add up to a period.
func (q *query) within(period domain.Period) string {
	conditions := []string{"false"}
	for _, run := range cover(period) {
		conditions = append(conditions, "grain = "+q.arg(run.grain)+" AND day >= "+q.day(run.first)+" AND day < "+q.day(run.end))
	}
	return "(" + strings.Join(conditions, " OR ") + ")"
}

// through is everything up to and including a day.
func through(day civil.Date) domain.Period {
	return domain.Period{First: domain.Always().First, Last: day}
}

func monthOf(day civil.Date) civil.Date { return civil.Date{Year: day.Year, Month: day.Month, Day: 1} }
func yearOf(day civil.Date) civil.Date {
	return civil.Date{Year: day.Year, Month: time.January, Day: 1}
}
