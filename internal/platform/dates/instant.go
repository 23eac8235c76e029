package dates

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"cloud.google.com/go/civil"
)

// The errors of [ParseMoment], beside those of [Parse].
var (
	ErrNoTime       = errors.New("not a day or a time")
	ErrSkippedTime  = errors.New("the clocks were put forward over this time")
	ErrRepeatedTime = errors.New("the clocks were put back, so this time came twice")
)

// Moment is all the instants that a typed time stands for, both ends included:
// a whole day, a whole minute or a whole second, unless it has a fraction.
type Moment struct{ First, Last time.Time }

var moment = regexp.MustCompile(`^(?:(?P<date>.+?)(?:t|,? (?:um |at )?))??` +
	`(?P<hour>\d\d?)(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:[.,](?P<fraction>\d{1,9}))?)?)?` +
	` ?(?P<half>[ap]\.?m\.?|uhr)? ?(?P<zone>[a-z]{1,5}|[+-]\d\d(?::?[0-5]\d)?)?$`)

// germanZones are written on German pages.
var germanZones = map[string]string{"mez": "cet", "mesz": "cest", "wez": "wet", "wesz": "west", "oez": "eet", "oesz": "eest"}

// ParseMoment reads a day as [ParseTyped] does, a time of today, or both: "31 Mar 2026, 2:30 pm", "31.03.2026 14:30:05 MESZ",
// "14.30 Uhr", or RFC 3339. It is in the zone of now unless it names an offset.
// A time that came twice needs that offset or the zone's abbreviation: it is never guessed.
func ParseMoment(text string, order Order, now time.Time) (Moment, error) {
	today, zone := civil.DateOf(now), now.Location()
	match := moment.FindStringSubmatch(tidy(text))
	group := func(name string) string { return match[moment.SubexpIndex(name)] }
	// Without a day before it, 12.03 is more likely half a date than a time.
	if match == nil || group("half") == "" && (group("minute") == "" || group("date") == "" && !strings.Contains(text, ":")) {
		day, err := parseDay(text, order, today)
		if err == nil && strings.Contains(text, ":") {
			err = ErrNoTime // rather than drop a time that was not understood
		}
		return Moment{startOf(day, zone), startOf(day.AddDays(1), zone).Add(-time.Microsecond)}, err
	}

	day := today
	if group("date") != "" {
		var err error
		if day, err = parseDay(group("date"), order, today); err != nil {
			return Moment{}, err
		}
	}
	hour, ok := hourOf(number(group("hour")), group("half"))
	if !ok || strings.Contains(group("date"), ":") {
		return Moment{}, ErrNoTime
	}
	micros := number((group("fraction") + "000000")[:6])
	wall := time.Date(day.Year, day.Month, day.Day, hour, number(group("minute")), number(group("second")), micros*1000, time.UTC)
	first, err := locate(wall, group("zone"), zone)

	length := time.Minute
	if group("fraction") != "" {
		length = time.Microsecond
	} else if group("second") != "" {
		length = time.Second
	}
	return Moment{first, first.Add(length - time.Microsecond)}, err
}

func parseDay(text string, order Order, today civil.Date) (civil.Date, error) {
	day, err := ParseTyped(text, order, today)
	if errors.Is(err, ErrUnreadable) {
		err = ErrNoTime
	}
	return day, err
}

// number takes digits, or nothing for 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func hourOf(hour int, half string) (_ int, ok bool) {
	switch {
	case strings.HasPrefix(half, "a"):
		return hour % 12, hour >= 1 && hour <= 12
	case strings.HasPrefix(half, "p"):
		return hour%12 + 12, hour >= 1 && hour <= 12
	default:
		return hour, hour <= 23
	}
}

// locate finds the instant at which clocks showed wall. named is an offset, an abbreviation of the zone, or empty.
func locate(wall time.Time, named string, zone *time.Location) (time.Time, error) {
	if slices.Contains([]string{"z", "utc", "gmt"}, named) {
		return wall.In(zone), nil
	}
	if strings.IndexAny(named, "+-") == 0 {
		digits := strings.ReplaceAll(named[1:], ":", "")
		minutes := number(named[:1]+"1") * (60*number(digits[:2]) + number(digits[2:]))
		return wall.Add(-time.Duration(minutes) * time.Minute).In(zone), nil
	}
	found := showing(wall, zone)
	if len(found) == 0 {
		return time.Time{}, ErrSkippedTime
	}
	found = slices.DeleteFunc(found, func(t time.Time) bool {
		return named != "" && !strings.EqualFold(t.Format("MST"), cmp.Or(germanZones[named], named))
	})
	switch len(found) {
	case 0:
		return time.Time{}, ErrNoTime
	case 1:
		return found[0], nil
	default:
		return time.Time{}, ErrRepeatedTime
	}
}

// showing returns the instants at which a zone's clocks showed wall, earliest first: none, one or two.
func showing(wall time.Time, zone *time.Location) (found []time.Time) {
	for _, days := range []int{-1, 1} {
		_, offset := wall.AddDate(0, 0, days).In(zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, then := t.Zone(); then == offset && !slices.ContainsFunc(found, t.Equal) {
			found = append(found, t)
		}
	}
	return found
}

func startOf(day civil.Date, zone *time.Location) time.Time {
	midnight := day.In(time.UTC)
	if found := showing(midnight, zone); len(found) > 0 {
		return found[0]
	}
	// Some zones put their clocks forward at midnight.
	_, change := midnight.AddDate(0, 0, -1).In(zone).ZoneBounds()
	return change
}
