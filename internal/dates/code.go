package dates

import "errors"

// Code names the message for an error of [Parse].
func Code(err error) string {
	switch {
	case errors.Is(err, ErrAmbiguous):
		return "date.ambiguous"
	case errors.Is(err, ErrNoSuchDay):
		return "date.no_such_day"
	default:
		return "date.unreadable"
	}
}
