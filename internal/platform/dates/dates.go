// Package dates reads calendar dates as people type them, in English and German.
// It never guesses between day and month, and no date passes through a time zone.
package dates

import (
	"errors"
	"time"

	"cloud.google.com/go/civil"
)

// An Order says how to read a date such as 03/04/2026 or 03-04-2026.
// No other way of writing a date depends on it.
type Order int

// The orders of day and month.
const (
	Unsettled Order = iota
	DayFirst
	MonthFirst
)

// The errors of [Parse]. They do not repeat the text, which may be personal data.
var (
	ErrUnreadable = errors.New("not a date")
	ErrNoSuchDay  = errors.New("no such day in the calendar")
	ErrAmbiguous  = errors.New("day and month could be read either way")
)

// yearsAhead is how far into the future a two-digit year can reach.
const yearsAhead = 5

// Parse reads 2026-03-01, 20260301, 1.3.2026, 01/03/2026, "1. März 2026",
// "March 1st, 2026" and the like. A time of day after the date is dropped.
// A two-digit year is in the latest century that puts the date at most five years after today.
//
// Whether the date is plausible is for the caller to judge.
func Parse(text string, order Order, today civil.Date) (civil.Date, error) {
	w, ok := scan(text)
	if !ok {
		return civil.Date{}, ErrUnreadable
	}

	date := w.date(today)
	if w.swappable {
		swapped := w.swap().date(today)
		switch {
		case order == MonthFirst, order == Unsettled && !date.IsValid():
			date = swapped
		case order == Unsettled && swapped.IsValid() && swapped != date:
			return civil.Date{}, ErrAmbiguous
		}
	}
	if !date.IsValid() {
		return civil.Date{}, ErrNoSuchDay
	}
	return date, nil
}

// Settles returns the order that text proves, because only one reading of it is a
// real day. A date that depends on no order, such as 25.04.2026, proves none.
func Settles(text string) Order {
	w, ok := scan(text)
	if !ok || !w.swappable {
		return Unsettled
	}
	// The century matters only to 29 February 00, which is taken to be in 2000.
	today := civil.Date{Year: 2000, Month: time.January, Day: 1}
	switch dayFirst, monthFirst := w.date(today).IsValid(), w.swap().date(today).IsValid(); {
	case dayFirst == monthFirst:
		return Unsettled
	case dayFirst:
		return DayFirst
	default:
		return MonthFirst
	}
}

// written is a date as the text has it, which may be no real day.
type written struct {
	year, month, day int
	shortYear        bool
	swappable        bool // day and month are read day first, but may be the other way round
}

func (w written) swap() written {
	w.day, w.month = w.month, w.day
	return w
}

func (w written) date(today civil.Date) civil.Date {
	date := civil.Date{Year: w.year, Month: time.Month(w.month), Day: w.day}
	if w.shortYear {
		limit := today
		limit.Year += yearsAhead
		date.Year += limit.Year - limit.Year%100
		if date.After(limit) {
			date.Year -= 100
		}
	}
	return date
}
