package dates

import (
	"cloud.google.com/go/civil"
)

// ParseTyped is [Parse] for a field that someone fills in now, and so also reads "today" and "heute".
// In a file those words would name another day each time that it is read.
func ParseTyped(text string, order Order, today civil.Date) (civil.Date, error) {
	if word := tidy(text); word == "today" || word == "heute" {
		return today, nil
	}
	return Parse(text, order, today)
}
