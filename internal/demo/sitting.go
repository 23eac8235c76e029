package demo

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"cloud.google.com/go/civil"
)

// sitting is one of the two times a day at which the office works through its post.
// All that it enters then shares an instant, and so can be sent at once.
type sitting struct {
	day  civil.Date
	half int // 0 before noon, 1 after
}

func (s sitting) compare(other sitting) int {
	return cmp.Or(s.day.Compare(other.day), cmp.Compare(s.half, other.half))
}

// instant is between 8 and 12, or between 13 and 17.
func (s sitting) instant(seed uint64, zone *time.Location) time.Time {
	start := time.Date(s.day.Year, s.day.Month, s.day.Day, 8+5*s.half, 0, 0, 0, zone)
	second := rand.New(rand.NewPCG(seed, uint64(start.Unix()))).IntN(4 * 60 * 60)
	return start.Add(time.Duration(second) * time.Second)
}

// sittings sorts the entries, and yields those of each sitting. None has two for one person.
func sittings(entries []entry) iter.Seq[[]entry] {
	slices.SortStableFunc(entries, func(a, b entry) int { return a.at.compare(b.at) })
	return func(yield func([]entry) bool) {
		for rest := entries; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].at == rest[0].at {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// servedDaily is how many people have their changes entered at any sitting. Those of all others wait for the week's first,
// so that a large demo is written in large transactions, as an import is.
const servedDaily = 400

// weekly returns the first sitting of the week that begins on this day or next.
func weekly(day civil.Date) sitting {
	return sitting{day: workday(day.AddDays(int(time.Monday-day.Weekday()+7) % 7))}
}

// workday returns the first day from this one on which the office is open.
func workday(day civil.Date) civil.Date {
	for day.Weekday() == time.Saturday || day.Weekday() == time.Sunday || isHoliday(day) {
		day = day.AddDays(1)
	}
	return day
}

func isHoliday(day civil.Date) bool {
	return slices.Contains([]int{101, 501, 1003, 1224, 1225, 1226, 1231}, 100*int(day.Month)+day.Day)
}

// nextMonth returns the first day of the following month.
func nextMonth(day civil.Date) civil.Date {
	day.Day = 1
	return day.AddMonths(1)
}
