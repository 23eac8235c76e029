package country

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"domicile/internal/platform/search"
)

// No list of cities is at hand, so a city is judged by the other addresses that a caller has.

// The codes of doubts about a city. The hint is what other addresses have.
const (
	CityStray    = "city.stray"
	CitySpelling = "city.spelling"
)

// FewAddresses is how many addresses can share a city by mistake. With more, the postcode does serve it.
const FewAddresses = 2

// CityCount says how many addresses of one country have a city, spelled just so, in an [Rules.Area].
type CityCount struct {
	Area, City string
	Addresses  int
}

// OddCity is addresses whose city is not the usual one.
type OddCity struct {
	CityCount
	Usual string
}

// maxCityKey, in bytes, keeps a key fit for an index: folding can make a text much longer.
const maxCityKey = 200

var (
	saint      = regexp.MustCompile(`(?i)\b(?:saint|sankt)\b`)
	spelledOut = regexp.MustCompile(`([aou])e+`)
	umlauts    = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss")
)

// CityKey is what München, MUENCHEN and Munchen have in common, or St. Gallen and Sankt Gallen.
func CityKey(city string) string {
	key := spelledOut.ReplaceAllString(search.Fold(saint.ReplaceAllString(city, "st")), "$1")
	return strings.ToValidUTF8(key[:min(len(key), maxCityKey)], "")
}

// Strays returns those addresses of one area whose city is not what nearly all the others have.
// Where more than a few addresses are in other cities, the area serves several, and none is odd.
func Strays(area []CityCount) (odd []OddCity) {
	const (
		outnumbered = 3  // by how many times a stray's city must be
		slipsOneIn  = 20 // in a crowded area, slips add up to more than a few
	)
	byKey, all, most := map[string]int{}, 0, ""
	for _, c := range area {
		key := CityKey(c.City)
		if byKey[key], all = byKey[key]+c.Addresses, all+c.Addresses; byKey[key] > byKey[most] {
			most = key
		}
	}
	if all-byKey[most] > max(FewAddresses, byKey[most]/slipsOneIn) {
		return nil
	}
	spellings := map[string]int{}
	for _, c := range area {
		if key := CityKey(c.City); key == most {
			spellings[c.City] += c.Addresses
		} else if byKey[key] <= FewAddresses && byKey[key]*outnumbered <= byKey[most] {
			odd = append(odd, OddCity{CityCount: c})
		}
	}
	for i := range odd {
		odd[i].Usual = usualSpelling(spellings)
	}
	return odd
}

// Misspellings returns those addresses with one [CityKey] that do not have the usual spelling. Case and umlauts that are
// spelled out never make another city. Accents and spaces can, as Münster and Munster show, unless the postcodes begin alike.
func Misspellings(namesakes []CityCount) (odd []OddCity) {
	type spelling struct{ zone, city string }
	of := func(c CityCount) spelling { return spelling{c.Area[:min(len(c.Area), 1)], c.City} }
	plain := func(s spelling) string { return umlauts.Replace(strings.ToLower(s.city)) }
	counts, usual := map[spelling]int{}, map[spelling]string{}
	for _, c := range namesakes {
		counts[of(c)] += c.Addresses
	}
	for s := range counts {
		rivals := map[string]int{}
		for other, n := range counts {
			if other.zone == s.zone || plain(other) == plain(s) {
				rivals[other.city] += n
			}
		}
		usual[s] = usualSpelling(rivals)
	}
	for _, c := range namesakes {
		if usual[of(c)] != c.City {
			odd = append(odd, OddCity{c, usual[of(c)]})
		}
	}
	return odd
}

// usualSpelling is the most frequent. Among equals it is one in mixed case, and then one with accents.
func usualSpelling(counts map[string]int) string {
	care := func(city string) (points int) {
		if city != strings.ToUpper(city) && city != strings.ToLower(city) {
			points += 2
		}
		if len(city) > utf8.RuneCountInString(city) {
			points++
		}
		return points
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(counts)), func(a, b string) int {
		return cmp.Or(counts[a]-counts[b], care(a)-care(b), cmp.Compare(b, a))
	})
}
