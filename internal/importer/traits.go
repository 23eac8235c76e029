package importer

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// traits are what a person is recognised by, reduced so that the way of writing them does not count.
// One that is not known is empty.
type traits struct{ number, name, email, home string }

func traitsOf(v Values) traits {
	return traits{number: caseless(v.Number), name: nameTrait(v.Name), email: caseless(v.Email), home: homeTrait(v.Address)}
}

// nameTrait does not depend on where a whole name was split.
func nameTrait(n domain.Name) string { return search.Fold(n.Given + n.Family) }

// homeTrait leaves out the postcode, whose zeros a spreadsheet may have eaten.
func homeTrait(a domain.Address) string {
	if a == (domain.Address{}) {
		return ""
	}
	return search.Fold(a.Street) + " " + search.Fold(a.City) + " " + a.Country
}

// bare is what a spreadsheet leaves of a personnel number that it takes for a figure.
func bare(number string) string { return strings.TrimLeft(caseless(number), "0") }

func caseless(text string) string { return strings.ToLower(visible(text)) }

// visible makes texts equal that look the same.
func visible(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}
