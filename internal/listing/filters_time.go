package listing

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/dates"
)

// firstYear is the earliest that can be asked for. One before it is a typing mistake.
const firstYear = 1900

// Day gives today unless a day is typed.
func (in *Input) Day(f Filter) civil.Date {
	name, typed := in.read(f, Day)
	if in.absent(name, typed) {
		return in.Today
	}
	return in.parseDay(name, typed)
}

// Period takes its first and its last day, and is open at an end that is left out. The filters need no names.
// On a page, each may also be a month or a year.
func (in *Input) Period(from, until Filter) domain.Period {
	from.Name, until.Name = cmp.Or(from.Name, "from"), cmp.Or(until.Name, "until")
	period := domain.Period{First: in.span(from).First, Last: in.span(until).Last}
	in.refuseIfReversed(until, period.Last.Before(period.First))
	in.narrowIf(period != domain.Always())
	return period
}

// Instant gives the zero time unless one is typed. Of a day or a minute, which a page also takes, it gives the end.
func (in *Input) Instant(f Filter) time.Time { return in.moment(f).Last }

// Between takes two instants, which are both included. One that is left out is zero.
func (in *Input) Between(from, until Filter) (first, last time.Time) {
	first, last = in.moment(from).First, in.moment(until).Last
	in.refuseIfReversed(until, !last.IsZero() && last.Before(first))
	in.narrowIf(!first.IsZero() || !last.IsZero())
	return first, last
}

// refuseIfReversed waits until all else is in order, since an end that could not be read compares wrongly.
func (in *Input) refuseIfReversed(until Filter, reversed bool) {
	if reversed && len(in.Problems) == 0 {
		in.Refuse(domain.Problem{Field: in.name(until), Code: "period.reversed"})
	}
}

func (in *Input) parseDay(name, typed string) civil.Date {
	day, err := civil.ParseDate(typed)
	code := "date.format"
	if in.Surface == Page || in.Surface == CommandLine && in.DateOrder != dates.Unsettled {
		typed = strings.TrimSpace(typed)
		day, err = dates.ParseTyped(typed, in.DateOrder, in.Today)
		code = dates.Code(err)
	}
	if err != nil {
		in.Refuse(domain.Problem{Field: name, Code: code, Value: typed})
	} else if day.Year < firstYear {
		in.Refuse(domain.Problem{Field: name, Code: "date.too_early"})
	}
	return day
}

// span is the days that one end of a period stands for.
func (in *Input) span(f Filter) domain.Period {
	name, typed := in.read(f, Day)
	if in.absent(name, typed) {
		return domain.Always()
	}
	if period, ok := yearOrMonth(strings.TrimSpace(typed), in.Today); ok && in.Surface == Page {
		return period
	}
	day := in.parseDay(name, typed)
	return domain.Period{First: day, Last: day}
}

func yearOrMonth(typed string, today civil.Date) (_ domain.Period, ok bool) {
	if start, err := time.Parse("2006", typed); err == nil && start.Year() >= firstYear {
		return domain.Period{First: civil.DateOf(start), Last: civil.DateOf(start.AddDate(1, 0, -1))}, true
	}
	// A month is what becomes a date when a day is put before it, or after it.
	if _, err := dates.Parse(typed, dates.DayFirst, today); err != nil {
		for _, withDay := range []string{typed + "-01", "1." + typed, "1/" + typed, "1 " + typed} {
			if first, err := dates.Parse(withDay, dates.DayFirst, today); err == nil && strings.Contains(typed, strconv.Itoa(first.Year)) {
				return domain.Period{First: first, Last: first.AddMonths(1).AddDays(-1)}, true
			}
		}
	}
	return domain.Period{}, false
}

// moment reads a page's day or time in the office's zone.
func (in *Input) moment(f Filter) (moment dates.Moment) {
	name, typed := in.read(f, Instant)
	if in.absent(name, typed) {
		return moment
	}
	var err error
	if in.Surface == Page {
		typed = strings.TrimSpace(typed)
		if moment, err = dates.ParseMoment(typed, in.DateOrder, in.Now.In(in.Zone)); err != nil {
			in.Refuse(domain.Problem{Field: name, Code: dates.Code(err), Value: typed})
		}
	} else {
		if in.Surface == API {
			typed = strings.ReplaceAll(typed, " ", "+") // a + that was not escaped in the URL
		}
		if moment.First, err = time.Parse(time.RFC3339, typed); err != nil {
			in.Refuse(domain.Problem{Field: name, Code: "time.format"})
		}
		moment.Last = moment.First
	}
	if err == nil && in.Surface != CommandLine && moment.First.Year() < firstYear {
		in.Refuse(domain.Problem{Field: name, Code: "date.too_early"})
	}
	return moment
}
