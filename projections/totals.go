package projections

import (
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
)

// whileItHolds counts a span in on its first day and out after its last.
// The sum up to a day is then the number of spans that hold on it.
const whileItHolds = `(first_day, 1), (nullif(last_day, '9999-12-31') + 1, -1)`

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
