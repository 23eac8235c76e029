package dates

import (
	"errors"
	"slices"
)

// Code names the message for an error of [Parse], [ParseTyped] or [ParseMoment].
func Code(err error) string {
	switch {
	case errors.Is(err, ErrAmbiguous):
		return "date.ambiguous"
	case errors.Is(err, ErrNoSuchDay):
		return "date.no_such_day"
	case errors.Is(err, ErrDayFirst):
		return "date.day_first"
	case errors.Is(err, ErrMonthFirst):
		return "date.month_first"
	case errors.Is(err, ErrNoTime):
		return "time.unreadable"
	case errors.Is(err, ErrSkippedTime):
		return "time.skipped"
	case errors.Is(err, ErrRepeatedTime):
		return "time.repeated"
	default:
		return "date.unreadable"
	}
}

// OrderOf reads "dmy", "mdy" or the empty text.
func OrderOf(code string) (_ Order, ok bool) {
	i := slices.Index(orderCodes, code)
	return Order(max(i, 0)), i >= 0
}

func (o Order) String() string { return orderCodes[o] }

var orderCodes = []string{Unsettled: "", DayFirst: "dmy", MonthFirst: "mdy"}
