package importer

import (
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
	if street < resembling || city < resembling && postcode < 1 {
		return 0
	}
	return 2*street + city + postcode
}
