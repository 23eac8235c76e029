package country

import (
	"slices"
	"testing"
)

func TestPostcodeDoubts(t *testing.T) {
	for _, tt := range []struct{ country, postcode, code, hint string }{
		{"DE", "01067", "", ""},
		{"DE", "D-70174", "", ""},
		{"DE", "de 70174", "", ""},
		{"CH", "CH-8001", "", ""},
		{"HU", "H-1073", "", ""},
		{"AT", "1010", "", ""},
		{"GB", "sw1v\u00a03en", "", ""},
		{"IE", "", "", ""},
		{"KP", "123", "", ""},
		{"", "?", "", ""},
		{"DE", " ", "postcode.missing", "26133"},
		{"DE", "1067", "postcode.zeros", "01067"},
		{"US", "2113", "postcode.zeros", "02113"},
		{"FI", "530", "postcode.zeros", "00530"},
		{"DE", "7", "postcode.pattern", "26133"},
		{"DE", "701745", "postcode.pattern", "26133"},
		{"DE", "A-70174", "postcode.pattern", "26133"},
		{"US", "94040-111", "postcode.pattern", "95014"},
		{"NL", "1016", "postcode.pattern", "1234 AB"},
		{"LI", "94859", "postcode.pattern", "9496"}, // both sides of an alternation are anchored
		{"HK", "999077", "postcode.unused", ""},
	} {
		var want []Doubt
		if tt.code != "" {
			want = []Doubt{{PostalCode, tt.code, Parts{PostalCode: tt.postcode}.get(PostalCode), tt.hint}}
		}
		r := Of(tt.country)
		parts := Parts{PostalCode: tt.postcode}
		if regions := r.Regions(); regions != nil {
			parts.Region = regions[0]
		}
		if got := r.Doubts(parts); !slices.Equal(got, want) {
			t.Errorf("%q in %q: got %v, want %v", tt.postcode, tt.country, got, want)
		}
	}
}

func TestRegionDoubts(t *testing.T) {
	for _, tt := range []struct{ country, city, region, code string }{
		{"US", "Reno", "nv", ""},
		{"US", "Reno", "NEVADA", ""},
		{"US", "Washington", "D.C.", ""},
		{"CA", "Laval", "Québec", ""},
		{"IE", "Swords", "Dublin", ""},
		{"IE", "Cobh", "County Cork", ""},
		{"JP", "Sapporo", "北海道", ""},
		{"JP", "Sakai", "Ōsaka-fu", ""},
		{"IN", "Jammu", "Jammu and Kashmir", ""},
		{"NL", "Delft", "VV", ""},
		{"AR", "Rosario", "", ""},
		{"HK", "Kowloon", "", ""},
		{"HK", "Hong Kong", "", ""},
		{"ES", "Madrid", "", ""},
		{"IN", "Delhi", "", ""},
		{"IT", "Rome", "", ""},
		{"CN", "Shanghai", "", ""},
		{"AE", "Dubai", "", ""},
		{"ES", "Getafe", "", "region.missing"},
		{"US", "Kansas City", "", "region.missing"},
		{"US", "", "", "region.missing"},
		{"US", "Reno", "Bavaria", "region.unknown"},
		{"US", "Reno", "-", "region.unknown"},
		{"IE", "Cobh", "County", "region.unknown"},
	} {
		var want []Doubt
		if tt.code != "" {
			want = []Doubt{{Field: Region, Code: tt.code, Value: tt.region}}
		}
		r := Of(tt.country)
		if got := r.Doubts(Parts{PostalCode: r.Example(), City: tt.city, Region: tt.region}); !slices.Equal(got, want) {
			t.Errorf("%q, %q in %s: got %v, want %v", tt.city, tt.region, tt.country, got, want)
		}
	}
}

func TestBothFieldsCanBeDoubted(t *testing.T) {
	got := Of("US").Doubts(Parts{Street: "12 Elm St", City: "Reno"})
	want := []Doubt{{PostalCode, "postcode.missing", "", "95014"}, {Region, "region.missing", "", ""}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
