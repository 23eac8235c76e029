package i18n

import (
	"strconv"
	"time"

	"cloud.google.com/go/civil"
	"golang.org/x/text/language"

	"domicile/internal/platform/country"
)

var (
	germanMonths = [...]string{"Jan.", "Feb.", "März", "Apr.", "Mai", "Juni", "Juli", "Aug.", "Sept.", "Okt.", "Nov.", "Dez."}
	germanZones  = map[string]string{"CET": "MEZ", "CEST": "MESZ", "WET": "WEZ", "WEST": "WESZ", "EET": "OEZ", "EEST": "OESZ"}
)

func (l *Locale) german() bool { return l.tag == language.German }

// Date writes a day so that it cannot be misread, and can be typed back in. The zero date is empty.
func (l *Locale) Date(day civil.Date) string {
	switch {
	case day.IsZero():
		return ""
	case l.german():
		return day.In(time.UTC).Format("02.01.2006")
	default:
		return day.In(time.UTC).Format("2 Jan 2006")
	}
}

// Instant writes t to the second, in its own zone.
func (l *Locale) Instant(t time.Time) string {
	if !l.german() {
		return t.Format("2 Jan 2006, 15:04:05 MST")
	}
	zone := t.Format("MST")
	if german, ok := germanZones[zone]; ok {
		zone = german
	}
	return t.Format("02.01.2006 15:04:05 ") + zone
}

// Month writes the month of a day, with its year.
func (l *Locale) Month(day civil.Date) string {
	if l.german() {
		return germanMonths[day.Month-1] + " " + strconv.Itoa(day.Year)
	}
	return day.In(time.UTC).Format("Jan 2006")
}

// Number groups thousands.
func (l *Locale) Number(n int) string { return l.printer.Sprint(n) }

// Country names the country of a code.
func (l *Locale) Country(code string) string { return country.Name(code, l.Language()) }

// Separator is what a spreadsheet in this language expects between the cells of a CSV file.
func (l *Locale) Separator() rune {
	if l.german() {
		return ';'
	}
	return ','
}
