package country

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFields(t *testing.T) {
	for code, want := range map[string][]Field{
		"DE": {Street, Extra, PostalCode, City},
		"US": {Street, Extra, City, Region, PostalCode},
		"HU": {City, Street, Extra, PostalCode},
		"HK": {Street, Extra, City, Region},
		"JP": {Street, Extra, City, Region, PostalCode},
		"SG": {Street, Extra, City, PostalCode},
		"MO": {Street, Extra, City},
		"":   {Street, Extra, PostalCode, City, Region},
		"SU": {Street, Extra, PostalCode, City, Region},
	} {
		if got := Of(code).Fields(); !slices.Equal(got, want) {
			t.Errorf("Of(%q).Fields() = %v, want %v", code, got, want)
		}
	}
}

func TestLabelAndExpects(t *testing.T) {
	for _, tt := range []struct {
		code     string
		field    Field
		label    string
		expected bool
	}{
		{"DE", Street, "street", true},
		{"DE", Extra, "extra", false},
		{"DE", PostalCode, "postcode", true},
		{"DE", Region, "region", false},
		{"US", PostalCode, "zip", true},
		{"US", Region, "state", true},
		{"IE", PostalCode, "eircode", false},
		{"IE", Region, "county", false},
		{"IN", PostalCode, "pin", true},
		{"GB", City, "post_town", true},
		{"AU", City, "suburb", true},
		{"CA", Region, "province", true},
		{"KR", Region, "province", true},
		{"HK", City, "district", false},
		{"", City, "city", true},
		{"", PostalCode, "postcode", false},
	} {
		r := Of(tt.code)
		if label, expected := r.Label(tt.field), r.Expects(tt.field); label != tt.label || expected != tt.expected {
			t.Errorf("%q %s: label %q, expected %t; want %q, %t", tt.code, tt.field, label, expected, tt.label, tt.expected)
		}
	}
}

func TestRegions(t *testing.T) {
	for code, want := range map[string][]string{
		"US": {"AA", "AE", "AK"},
		"JP": {"Aichi", "Akita", "Aomori"},
		"ES": {"Álava", "Albacete", "Alicante"},
		"HK": {"Hong Kong Island", "Kowloon", "New Territories"},
		"DE": nil,
	} {
		got := Of(code).Regions()
		if diff := cmp.Diff(want, got[:min(3, len(got))]); diff != "" {
			t.Errorf("first regions of %s (-want +got):\n%s", code, diff)
		}
	}
}

func TestEveryCountryIsConsistent(t *testing.T) {
	for _, code := range Codes("en") {
		r := Of(code)
		fields := r.Fields()
		for _, f := range []Field{Street, Extra, PostalCode, City, Region} {
			if needed := r.Expects(f) || f == Street || f == Extra || f == City; needed && !slices.Contains(fields, f) {
				t.Errorf("%s has no field %s", code, f)
			}
			if !slices.Contains(Labels(), r.Label(f)) {
				t.Errorf("%s has the unlisted label %q", code, r.Label(f))
			}
		}
		if len(slices.Compact(slices.Sorted(slices.Values(fields)))) != len(fields) {
			t.Errorf("%s repeats a field: %v", code, fields)
		}

		regions := r.Regions()
		if regions == nil {
			regions = []string{"Uplands"}
		}
		for _, region := range regions {
			if doubts := r.Doubts(Parts{PostalCode: r.Example(), Region: region}); doubts != nil {
				t.Errorf("%s doubts its own example or region: %v", code, doubts)
			}
		}
	}
}

func TestCustomsNameRealCountries(t *testing.T) {
	for _, code := range slices.Concat(numberBeforeStreet, extraAfterStreet, abbreviatesRegions) {
		if !Of(code).known {
			t.Errorf("%s is no country", code)
		}
	}
	for key, names := range otherRegionNames {
		if !Of(key[:2]).regions.named(names[0]) {
			t.Errorf("%s is no region", key)
		}
	}
}
