package domain

import "cloud.google.com/go/civil"

// Period is a run of days, both ends included.
type Period struct {
	First, Last civil.Date
}

// Always is the longest period. Its ends stand for "as far back as anyone knows" and "until further notice".
func Always() Period {
	return Period{First: civil.Date{Year: 1, Month: 1, Day: 1}, Last: civil.Date{Year: 9999, Month: 12, Day: 31}}
}

// between takes a zero date as an open end.
func between(first, last civil.Date) Period {
	if last.IsZero() {
		last = Always().Last
	}
	period, _ := Period{first, last}.Overlap(Always())
	return period
}

// Contains reports whether day is in the period.
func (p Period) Contains(day civil.Date) bool { return !day.Before(p.First) && !day.After(p.Last) }

// Overlap returns the days that both periods have, and whether there are any.
func (p Period) Overlap(q Period) (Period, bool) {
	both := Period{First: later(p.First, q.First), Last: earlier(p.Last, q.Last)}
	return both, !both.Last.Before(both.First)
}

// divide cuts the period so that each start begins a part. starts must be in order.
// A part that has no day, because the next begins too early, is reported as not ok.
func (p Period) divide(starts []civil.Date, i int) (part Period, ok bool) {
	part = Period{First: starts[i], Last: p.Last}
	if i+1 < len(starts) {
		part.Last = later(starts[i+1], Always().First).AddDays(-1)
	}
	return part.Overlap(p)
}

func earlier(a, b civil.Date) civil.Date {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b civil.Date) civil.Date {
	if b.After(a) {
		return b
	}
	return a
}
