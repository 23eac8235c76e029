package dates

import (
	"errors"

	"cloud.google.com/go/civil"
)

// The errors of [ParseTyped] for a date that is a real day only in the order that does not hold.
var (
	ErrDayFirst   = errors.New("the day must come first")
	ErrMonthFirst = errors.New("the month must come first")
)

// ParseTyped is [Parse] for a field that someone fills in now, and so also reads "today" and "heute".
// In a file those words would name another day each time that it is read.
func ParseTyped(text string, order Order, today civil.Date) (civil.Date, error) {
	if SaysToday(text) {
		return today, nil
	}
	day, err := Parse(text, order, today)
	switch {
	case err == nil:
		return day, nil
	case order == DayFirst && Settles(text) == MonthFirst:
		return day, ErrDayFirst
	case order == MonthFirst && Settles(text) == DayFirst:
		return day, ErrMonthFirst
	default:
		return day, err
	}
}

// SaysToday reports whether text is a word for today.
func SaysToday(text string) bool {
	word := tidy(text)
	return word == "today" || word == "heute"
}
