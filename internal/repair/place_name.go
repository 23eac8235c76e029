package repair

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"domicile/internal/platform/search"
)

// placeName is what the usual spellings of a street's or a city's name have in common.
// Müller is both Muller and Mueller, so there are two forms.
type placeName struct{ plain, long string }

var (
	umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")

	// Shortening is safe where spelling out is not: St is both Street and Saint.
	shortWords = map[string]string{
		"street": "st", "saint": "st", "sankt": "st", "road": "rd", "avenue": "av", "ave": "av", "boulevard": "bd", "blvd": "bd",
		"drive": "dr", "lane": "ln", "place": "pl", "square": "sq", "court": "ct",
	}
	shortEndings = map[string]string{"strasse": "str", "platz": "pl"}

	// What may stand before a street's name, and after it. The 17 of "Straße des 17. Juni" is no house number.
	leadingNumber  = regexp.MustCompile(`(?i)^(?:.*, )?\d+\pL?(?: ?[-–/] ?\d+\pL?)*(?: (?:bis|ter))?,? $`)
	trailingNumber = regexp.MustCompile(`^ ?\d+(?:$|\.$|[^.\d])`)
	trailingExtra  = regexp.MustCompile(`(?i)^(?:,| (?:nr|no|apt|unit|suite|flat)\b| #)`)

	// A house number at either end of a text. Those of "5th Avenue" and "17. Juni" are none.
	outerNumber = regexp.MustCompile(`^\d+\pL?(?:[-–/]\d+\pL?)*,? |\d ?\pL?$`)
)

func nameOf(text string) placeName {
	return placeName{shorten(text), shorten(umlauts.Replace(strings.ToLower(text)))}
}

func shorten(text string) string {
	var short strings.Builder
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" -.,", r) }) {
		word = search.Fold(word)
		if abbreviation, ok := shortWords[word]; ok {
			word = abbreviation
		}
		for ending, abbreviation := range shortEndings {
			if stem, ok := strings.CutSuffix(word, ending); ok {
				word = stem + abbreviation
			}
		}
		short.WriteString(word)
	}
	return short.String()
}

func (n placeName) is(text string) bool {
	other := nameOf(text)
	return n.plain == other.plain || n.long == other.long
}

// cut returns the house number and whatever else stands around the name, if that is the line's whole street name.
func (n placeName) cut(line string) (before, after string, found bool) {
	for start := range line {
		if start > 0 && !leadingNumber.MatchString(line[:start]) {
			continue
		}
		for end := range line + " " {
			if end <= start || !endsName(line, end, start > 0) || !n.is(line[start:end]) {
				continue
			}
			if after = line[end:]; after != "" && isDigit(after[0]) { // as in "Hauptstr.5"
				after = " " + after
			}
			return line[:start], after, true
		}
	}
	return "", "", false
}

// endsName leaves the line one house number: a name neither swallows the only one, nor gives up a number of its own.
func endsName(line string, end int, numbered bool) bool {
	name, after := line[:end], line[end:]
	switch {
	case strings.HasSuffix(name, " "), strings.HasSuffix(name, ","):
		return false
	case numbered:
		return after == "" || trailingExtra.MatchString(after)
	case after == "" || trailingExtra.MatchString(after):
		return !strings.ContainsFunc(name, unicode.IsDigit) || strings.ContainsFunc(after, unicode.IsDigit)
	default:
		return trailingNumber.MatchString(after) && (!isDigit(line[end-1]) || !isDigit(after[0]))
	}
}

func seemsNumbered(street string) bool { return outerNumber.MatchString(street) }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// tidy takes text without a letter or a digit for none.
func tidy(typed string) string {
	if search.Fold(typed) == "" {
		return ""
	}
	return norm.NFC.String(strings.Join(strings.Fields(typed), " "))
}
