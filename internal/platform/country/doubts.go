package country

import (
	"regexp"
	"strings"
)

// A Doubt is a reason to look at a field again. The address may still be right.
type Doubt struct {
	Field Field
	Code  string // one of the constants below
	Value string // what the field holds
	Hint  string // depends on the code; may be empty
}

// The codes of doubts.
const (
	PostcodeMissing = "postcode.missing"        // the hint is an example
	PostcodeZeros   = "postcode.zeros"          // the hint is the value with its leading zeros restored
	PostcodePattern = "postcode.pattern"        // the hint is an example
	PostcodeUnused  = "postcode.unused"         // the country has no postcodes
	PostcodeOutside = "postcode.outside_region" // the hint is the region
	RegionMissing   = "region.missing"
	RegionUnknown   = "region.unknown"
)

// Doubts returns what is odd about the postcode and then the region, at most one doubt each.
func (r Rules) Doubts(p Parts) []Doubt {
	if !r.known {
		return nil
	}
	var doubts []Doubt
	if code, hint := r.doubtPostcode(p.get(PostalCode)); code != "" {
		doubts = append(doubts, Doubt{Field: PostalCode, Code: code, Value: p.get(PostalCode), Hint: hint})
	}
	if code := r.doubtRegion(p.get(Region), p.get(City)); code != "" {
		doubts = append(doubts, Doubt{Field: Region, Code: code, Value: p.get(Region)})
	}
	return doubts
}

func (r Rules) doubtPostcode(postcode string) (code, hint string) {
	postcode = strings.Join(strings.Fields(postcode), " ")
	switch {
	case postcode == "" && r.Expects(PostalCode):
		return PostcodeMissing, r.example
	case postcode == "":
		return "", ""
	case !r.layout.has(PostalCode):
		return PostcodeUnused, ""
	case r.postcode == nil || r.postcode.MatchString(postcode):
		return "", ""
	}
	// A spreadsheet eats zeros only from what looks like a number. Where more
	// than two are wanting, the value is more likely no postcode at all.
	if strings.Trim(postcode, "0123456789") == "" {
		for _, padded := range []string{"0" + postcode, "00" + postcode} {
			if r.postcode.MatchString(padded) {
				return PostcodeZeros, padded
			}
		}
	}
	return PostcodePattern, r.example
}

func (r Rules) doubtRegion(region, city string) (code string) {
	switch {
	// A city that names a region, such as Madrid, leaves the post nothing to ask.
	case region == "" && r.Expects(Region) && !r.regions.named(city):
		return RegionMissing
	case region != "" && len(r.regions.written) > 0 && !r.regions.has(region):
		return RegionUnknown
	}
	return ""
}

// compilePostcode anchors a pattern and lets the country's own prefix precede it. The first group is what follows that.
func compilePostcode(code, pattern string) *regexp.Regexp {
	if pattern == "" {
		return nil
	}
	prefixes := code
	if old, ok := oldPrefixes[code]; ok {
		prefixes += "|" + old
	}
	return regexp.MustCompile(`(?i)^(?:(?:` + prefixes + `) ?[-–]? ?)?(` + pattern + `)$`)
}
