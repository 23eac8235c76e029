package country

import (
	"regexp"
	"slices"
	"strings"

	"domicile/internal/platform/search"
)

// breaks part the lines of an address that is written in one piece.
const breaks = ",;\n"

// maxSplit, in bytes, is far more than any address has.
const maxSplit = 1000

var word = regexp.MustCompile(`[^\s\p{Zs},;]+`)

// Split takes apart an address that is written in one piece, without its country. Street gets all that precedes the
// city, as it was written. The result is zero if street and city cannot be told apart, and sure if a postcode stands where it should.
func (r Rules) Split(text string) (p Parts, sure bool) {
	if p, sure = r.split(text, true); p.Street == "" || p.City == "" {
		return Parts{}, false
	}
	return p, sure
}

// SplitCity is [Rules.Split] for a line without a street, such as "24103 Kiel" or "Phoenix, AZ 85001".
func (r Rules) SplitCity(text string) (p Parts, sure bool) {
	if p, sure = r.split(text, false); p.Street != "" || p.City == "" {
		return Parts{}, false
	}
	return p, sure
}

func (r Rules) split(text string, hasStreet bool) (p Parts, sure bool) {
	if len(text) > maxSplit {
		return Parts{}, false
	}
	before, postcode, after := r.cutPostcode(text, hasStreet)
	p.PostalCode = postcode
	if p.City, p.Region = r.cutRegion(after); p.City != "" {
		p.Street = before
		return p, r.postcodeLeads() && !strings.ContainsAny(p.City, breaks)
	}
	if p.City = before; p.Region == "" {
		p.City, p.Region = r.cutRegion(before)
	}
	if hasStreet {
		p.Street, p.City = cutLine(p.City)
		if p.Street == "" && r.regions.named(p.Region) { // New York, or Dubai
			p.Street, p.City, p.Region = p.City, p.Region, ""
		}
	}
	return p, postcode != "" && !r.postcodeLeads() && !strings.ContainsAny(p.City, digits)
}

// cutPostcode finds the last word, or pair of words, that is one of the country's postcodes. A street comes before it.
func (r Rules) cutPostcode(text string, hasStreet bool) (before, postcode, after string) {
	words := word.FindAllStringIndex(text, -1)
	for last, end := range slices.Backward(words) {
		for first := max(last-1, 0); first <= last; first++ {
			from, to := words[first][0], end[1]
			if found := text[from:to]; (first > 0 || !hasStreet) && strings.ContainsAny(found, digits) && r.barePostcode(found) != "" {
				return trimLine(text[:from]), found, trimLine(text[to:])
			}
		}
	}
	return trimLine(text), "", ""
}

// cutRegion takes a region's code off the end, or its name if that has a line of its own: Port Washington is a city.
func (r Rules) cutRegion(text string) (rest, region string) {
	start := strings.LastIndexAny(text, breaks+" ") + 1
	if code := strings.Trim(text[start:], "()"); slices.Contains(abbreviatesRegions, r.Code) && r.regions.keys[search.Fold(code)] && code == strings.ToUpper(code) {
		return trimLine(text[:start]), code
	}
	rest, region = cutLine(text)
	if folded := search.Fold(region); rest != "" && (r.regions.has(region) ||
		r.Code == "GB" && (strings.HasSuffix(folded, "shire") || slices.Contains(britishCounties, folded))) {
		return rest, region
	}
	return text, ""
}

func (r Rules) postcodeLeads() bool {
	fields := r.Fields()
	return slices.Index(fields, PostalCode) < slices.Index(fields, City)
}

// CutCountry takes the country's name off an address that is written in one piece. A last line such as Georgia or
// DE counts only if it is the expected country, or if the rest has that country's postcode.
func CutCountry(text, expected string) (rest, code string) {
	rest, last := cutLine(text)
	if code, found := Find(last); found && rest != "" {
		if p, sure := Of(code).Split(rest); sure || code == expected && p.City != "" {
			return rest, code
		}
	}
	return text, ""
}

func cutLine(text string) (rest, last string) {
	start := strings.LastIndexAny(text, breaks) + 1
	return trimLine(text[:start]), trimLine(text[start:])
}

func trimLine(text string) string { return strings.Trim(text, breaks+" \u00a0\t-–/") }
