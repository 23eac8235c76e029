package importer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// resembling is the least likeness at which one text may be a mistyped other. "Hafenstr. 4" and "Hafenstraße 4" have 0.69.
const resembling = 0.65

// likeness is 1 for texts that differ only in case, accents and punctuation, and 0 for those that share nothing.
func likeness(a, b string) float64 {
	a, b = search.Fold(a), search.Fold(b)
	if a == "" || b == "" {
		return 0
	}
	return 1 - float64(edlib.OSADamerauLevenshteinDistance(a, b))/float64(max(len([]rune(a)), len([]rune(b))))
}

// resemblance is above 0 for two ways of writing what may be one address: the streets are alike, and so is the city or the postcode.
func resemblance(a, b domain.Address) float64 {
	street, city, postcode := likeness(a.Street, b.Street), likeness(a.City, b.City), likeness(a.PostalCode, b.PostalCode)
	if (street < resembling || city < resembling && postcode < 1) && !mistypedAddress(a, b) {
		return 0
	}
	return 2*street + city + postcode
}

func proposal(mistyped bool) Change {
	if mistyped {
		return Correction
	}
	return Move
}

// mistyped reports whether two texts are so nearly the same that one is probably a slip for the other.
// It goes word by word, since "Sales East" is not "Sales West".
func mistyped(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	isBreak := func(r rune) bool { return strings.ContainsRune(" -.@", r) }
	these, those := strings.FieldsFunc(a, isBreak), strings.FieldsFunc(b, isBreak)
	if len(these) == len(those) {
		return slices.EqualFunc(these, those, mistypedWord)
	}
	return search.Fold(a) == search.Fold(b)
}

// mistypedWord allows one slip from three letters on, and two from eight. Another digit makes another word: team 2, cost centre 4712.
func mistypedWord(a, b string) bool {
	a, b = search.Fold(a), search.Fold(b)
	if a == b || digitsOf(a) != digitsOf(b) {
		return a == b
	}
	slips, letters := edlib.OSADamerauLevenshteinDistance(a, b), max(len([]rune(a)), len([]rune(b)))
	return slips == 1 && letters >= 3 || slips == 2 && letters >= 8
}

var shortStreet = strings.NewReplacer("strasse", "str", "street", "st", "road", "rd", "avenue", "ave", "platz", "pl")

// mistypedAddress reports whether two addresses are in one place, and their streets differ at most by a slip in the name or in the number.
func mistypedAddress(a, b domain.Address) bool {
	if !mistyped(a.City, b.City) && (a.PostalCode == "" || a.PostalCode != b.PostalCode) {
		return false
	}
	name := func(a domain.Address) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return -1
			}
			return r
		}, search.Fold(a.Street))
	}
	sameName := shortStreet.Replace(name(a)) == shortStreet.Replace(name(b))
	if this, that := digitsOf(a.Street), digitsOf(b.Street); this != that {
		return sameName && (this == "" || that == "" || edlib.OSADamerauLevenshteinDistance(this, that) == 1)
	}
	return sameName || mistypedWord(name(a), name(b))
}

func digitsOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
