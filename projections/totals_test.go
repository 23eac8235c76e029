package projections

import (
	"testing"

	"cloud.google.com/go/civil"
	"pgregory.net/rapid"

	"domicile/domain"
)

func TestCoverCountsEachDayOfAPeriodOnce(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		// Ends near the turn of a month, at both ends of time and around a leap day.
		year := rapid.SampledFrom([]int{1, 2023, 9997}).Draw(t, "year")
		start := civil.Date{Year: year, Month: 1, Day: 1}
		end := earliest(start.AddYears(3), domain.Always().Last)
		day := rapid.Custom(func(t *rapid.T) civil.Date {
			day := start.AddMonths(rapid.IntRange(0, 36).Draw(t, "month")).AddDays(rapid.SampledFrom([]int{0, -1, 1, 14}).Draw(t, "day"))
			if day.Before(start) {
				return start
			}
			return earliest(day, end)
		})
		period := domain.Period{First: day.Draw(t, "first"), Last: day.Draw(t, "last")}

		runs := cover(period)
		for day := start; !day.After(end); day = day.AddDays(1) {
			// The totals that hold this day's amount.
			buckets := map[string]civil.Date{"day": day, "month": {Year: day.Year, Month: day.Month, Day: 1}, "year": {Year: day.Year, Month: 1, Day: 1}}
			counted, want := 0, 0
			for _, run := range runs {
				if bucket := buckets[run.grain]; !bucket.Before(run.first) && bucket.Before(run.end) {
					counted++
				}
			}
			if period.Contains(day) {
				want = 1
			}
			if counted != want {
				t.Fatalf("%v counts %s %d times", runs, day, counted)
			}
		}
		for _, run := range runs {
			if days := run.end.DaysSince(run.first); run.grain == "day" && days > 30 || run.grain == "month" && days > 365 {
				t.Fatalf("%v could use a coarser grain", run)
			}
		}
	})
}

func earliest(a, b civil.Date) civil.Date {
	if b.Before(a) {
		return b
	}
	return a
}
