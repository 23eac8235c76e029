package dates

import "cloud.google.com/go/civil"

// ParseTyped is [Parse] for a field that someone fills in now, and so also reads "today" and "heute".
// In a file those words would name another day each time that it is read.
func ParseTyped(text string, order Order, today civil.Date) (civil.Date, error) {
	if SaysToday(text) {
		return today, nil
	}
	return Parse(text, order, today)
}

// SaysToday reports whether text is a word for today.
func SaysToday(text string) bool {
	word := tidy(text)
	return word == "today" || word == "heute"
}
