package country

import (
	"cmp"
	"strings"
)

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

// TidyPostcode writes a postcode as the country's post does: in capitals, without the country's prefix,
// and with its space or hyphen. One that does not fit the country only gets its capitals.
func (r Rules) TidyPostcode(postcode string) string {
	if len(postcode) == len(r.example) && strings.Trim(postcode+r.example, digits) == "" {
		return postcode // most are, and files have many
	}
	postcode = strings.ToUpper(postcode)
	bare := r.barePostcode(postcode)
	if prefix, cut := strings.CutSuffix(postcode, bare); bare != "" && cut && (strings.ContainsAny(prefix, "-– ") || strings.ContainsAny(bare[:1], digits)) {
		postcode = bare
	}
	compact, gap := postcodeGaps.Replace(cmp.Or(bare, postcode)), strings.IndexAny(r.example, " -")
	if gap < 0 {
		return postcode
	}
	tail := len(r.example) - gap - 1
	if head := len(compact) - tail; head == gap || head > 1 && r.Code == "GB" {
		if spaced := compact[:head] + r.example[gap:gap+1] + compact[head:]; r.barePostcode(spaced) == spaced {
			return spaced
		}
	}
	return postcode
}

const digits = "0123456789"

// OfPostcode returns the country that a postcode names by its prefix, as A-1010 does.
func OfPostcode(postcode string) (code string, ok bool) {
	prefix, _, found := strings.Cut(strings.TrimSpace(postcode), "-")
	if !found || len(prefix) > 3 || strings.ContainsAny(prefix, digits) {
		return "", false
	}
	if code, ok = Find(prefix); !ok || Of(code).barePostcode(postcode) == "" {
		return "", false
	}
	return code, true
}
