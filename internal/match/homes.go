package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// home is an address. It leaves out the country and the region, which say little that the city does not.
type home struct {
	Number   string `json:"number,omitempty"` // the digits of the street's line
	Street   string `json:"street,omitempty"`
	Extra    string `json:"extra,omitempty"`
	Postcode string `json:"postcode,omitempty"` // without the zeros in front, which spreadsheets drop
	City     string `json:"city,omitempty"`
}

var abbreviations = map[string]string{
	"st": "street", "rd": "road", "ave": "avenue", "av": "avenue", "dr": "drive", "ln": "lane", "ct": "court",
	"cres": "crescent", "blvd": "boulevard", "apt": "apartment",
}

func homeOf(a domain.Address) home {
	line, extra := a.Street, a.Extra
	if first, second, ok := strings.Cut(line, ","); ok && extra == "" && len(streetWords(first)) > 0 && len(streetWords(second)) > 0 {
		line, extra = first, second
	}
	return home{
		Number: strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !isDigit(r) }), " "),
		Street: strings.Join(streetWords(line), " "), Extra: strings.Join(spelledOut(words(extra)), " "),
		Postcode: strings.TrimLeft(search.Fold(a.PostalCode), "0"), City: search.Fold(a.City),
	}
}

// streetWords leaves out the house number, and its letter.
func streetWords(line string) []string {
	all := words(strings.Map(func(r rune) rune {
		if isDigit(r) {
			return ' '
		}
		return r
	}, line))
	if len(all) > 1 && len(all[0]) == 1 && strings.IndexFunc(line, isDigit) == 0 && !strings.Contains(line, " "+all[0]+" ") {
		all = all[1:]
	} else if last := len(all) - 1; last > 0 && len(all[last]) == 1 && !unicode.IsDigit(rune(line[0])) {
		all = all[:last]
	}
	return spelledOut(all)
}

func spelledOut(all []string) []string {
	for i, word := range all {
		if all[i] = cmp.Or(abbreviations[word], word); strings.HasSuffix(word, "str") {
			all[i] += "asse"
		}
	}
	return all
}

// nearness is how two addresses compare.
type nearness int

const (
	apart nearness = iota
	sameTown
	sameStreet  // or as much of the address in another way
	sharedHouse // that very many have, such as a hostel
	sameHouse
	sameFlat // the second line agrees too
)

var homePoints = [...]int{apart: 0, sameTown: 2, sameStreet: 8, sharedHouse: 10, sameHouse: 14, sameFlat: 24}

// homeLikeness is how the two addresses compare that are nearest.
type homeLikeness struct {
	nearness
	exact, former bool
}

func compareHomes(as, bs []home, crowded Crowded) (best homeLikeness) {
	for i, a := range as {
		for j, b := range bs {
			near := compareHome(a, b)
			if key := a.key(); near >= sameHouse && key == b.key() && crowded(key) {
				if near == sameFlat && digits(a.Extra) != "" { // one flat of a block
					near = sameHouse
				} else {
					near = sharedHouse
				}
			}
			if near > best.nearness {
				best = homeLikeness{near, a.key() == b.key() && a.Extra == b.Extra, i+j > 0}
			}
		}
	}
	return best
}

// compareHome lets the second line make up for one other part. Without it, another house number is another house.
func compareHome(a, b home) nearness {
	street, extra := alike(a.Street, b.Street), alike(a.Extra, b.Extra)
	if !street && !extra { // the lines may be swapped
		one, other := alike(a.Street, b.Extra), alike(a.Extra, b.Street)
		street, extra = one || other, one && other
	}
	postcode, city := a.Postcode != "" && a.Postcode == b.Postcode, alike(a.City, b.City)
	town, number := postcode || city, a.Number != "" && a.Number == b.Number
	house := street && !conflict(a.Number, b.Number)
	if street && number && a.Postcode != b.Postcode && sorted(a.Postcode) == sorted(b.Postcode) { // digits are exchanged
		town = true
	}
	switch {
	case house && town && extra:
		return sameFlat
	case house && town, extra && (street && town || street && number || number && town || postcode && city && !conflict(a.Street, b.Street) && !conflict(a.Number, b.Number)):
		return sameHouse
	case street && (town || number || extra), extra && town, number && postcode && city:
		return sameStreet
	case town:
		return sameTown
	default:
		return apart
	}
}

// alike compares lines and cities. It allows for more slips in a longer one, and for words in another order.
func alike(wordsA, wordsB string) bool {
	a, b := joined(wordsA), joined(wordsB)
	if a == "" || b == "" || conflict(digits(a), digits(b)) {
		return false
	}
	shorter := min(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	return distance(a, b) <= min((shorter+2)/5, farApart-1) || sound(a) == sound(b) ||
		len(a) == len(b) && slices.Equal(slices.Sorted(strings.FieldsSeq(wordsA)), slices.Sorted(strings.FieldsSeq(wordsB)))
}
