package dates

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	day       = `(?P<day>\d\d?)`
	ordinal   = day + `(?:st|nd|rd|th)?`
	month     = `(?P<month>\d\d?)`
	monthName = `(?P<month>\pL+)`
	fullYear  = `(?P<year>\d{4})`
	year      = `(?P<year>\d{4}|\d\d)`
	gap       = `[-/., ]`

	timeOfDay = `(?:t|,? )(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?` +
		`(?: ?(?:[ap]m|uhr))?(?: ?(?:z|utc|[+-]\d\d(?::?\d\d)?))?`
)

// A notation is one way to write a date, as [tidy] leaves it.
type notation struct {
	pattern   *regexp.Regexp
	swappable bool
}

var notations = []notation{
	{pattern: whole(fullYear + ` ?[-/.] ?` + month + ` ?[-/.] ?` + day)},
	{pattern: whole(fullYear + `(?P<month>\d\d)(?P<day>\d\d)`)},
	{pattern: whole(day + ` ?\. ?` + month + ` ?\. ?` + year)},
	{pattern: whole(day + ` ?[-/] ?` + month + ` ?[-/] ?` + year), swappable: true},
	{pattern: whole(ordinal + `(?: of)?` + gap + `*` + monthName + gap + `*` + year)},
	{pattern: whole(monthName + gap + `*` + ordinal + gap + `+` + year)},
}

func whole(date string) *regexp.Regexp {
	return regexp.MustCompile(`^` + date + `\.?(?:` + timeOfDay + `)?$`)
}

func scan(text string) (written, bool) {
	text = tidy(text)
	for _, n := range notations {
		match := n.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		group := func(name string) string { return match[n.pattern.SubexpIndex(name)] }
		y, yearErr := strconv.Atoi(group("year"))
		d, dayErr := strconv.Atoi(group("day"))
		m, ok := monthNumber(group("month"))
		w := written{year: y, month: m, day: d, shortYear: len(group("year")) == 2, swappable: n.swappable}
		return w, ok && yearErr == nil && dayErr == nil
	}
	return written{}, false
}

// tidy undoes what word processors and copying do to a date, and lowers its case.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.Is(unicode.Cf, r): // invisible, such as a direction mark
			return -1
		default:
			return unicode.ToLower(r)
		}
	}, norm.NFKC.String(text))
	return strings.Join(strings.Fields(text), " ")
}

var monthNames = [12][]string{
	{"jan", "january", "januar", "jän", "jänner"},
	{"feb", "febr", "february", "februar", "feber"},
	{"mar", "march", "mär", "märz", "maerz", "marz", "mrz"},
	{"apr", "april"},
	{"may", "mai"},
	{"jun", "june", "juni"},
	{"jul", "july", "juli"},
	{"aug", "august"},
	{"sep", "sept", "september"},
	{"oct", "october", "okt", "oktober"},
	{"nov", "november"},
	{"dec", "december", "dez", "dezember"},
}

func monthNumber(text string) (int, bool) {
	for i, names := range monthNames {
		if slices.Contains(names, text) {
			return i + 1, true
		}
	}
	number, err := strconv.Atoi(text)
	return number, err == nil
}
