package country

import "strings"

// Contradictions returns a doubt if the postcode and the region are both sound, but do not go together.
func (r Rules) Contradictions(p Parts) []Doubt {
	if postcode := r.barePostcode(p.PostalCode); postcode == "" || !r.regions.excludes(p.get(Region), postcode) {
		return nil
	}
	return []Doubt{{Field: PostalCode, Code: PostcodeOutside, Value: p.get(PostalCode), Hint: p.get(Region)}}
}

// barePostcode takes the country's prefix off. It is empty for what does not fit the country.
func (r Rules) barePostcode(postcode string) string {
	if r.postcode == nil {
		return ""
	}
	if match := r.postcode.FindStringSubmatch(strings.Join(strings.Fields(postcode), " ")); match != nil {
		return strings.ToUpper(match[1])
	}
	return ""
}

var postcodeGaps = strings.NewReplacer(" ", "", "-", "")

// Area returns the beginning of a postcode that tells the city, without spaces and hyphens. In most countries that is
// all of it; in some, the rest tells the street. It is empty if the postcode does not fit the country, or tells no city.
func (r Rules) Area(postcode string) string {
	code := postcodeGaps.Replace(r.barePostcode(postcode))
	length := len(code)
	switch r.Code {
	case "AR", "BR", "IR", "US":
		length = 5
	case "NL":
		length = 4
	case "GB", "GG", "IM", "JE":
		length -= 2
	case "CA":
		if length > 1 && code[1] != '0' { // a rural district has many towns
			length = 3
		}
	case "IE", "SG":
		length = 0
	}
	return code[:max(min(length, len(code)), 0)]
}
