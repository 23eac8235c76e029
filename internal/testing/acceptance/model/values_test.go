package model_test

import "slices"

const (
	firstToday day    = "2026-02-28"
	oddEmail   string = "nobody@nowhere"
)

// There are few values, so that they collide, but no two streets share a name or a house number.
// The days lie around today and the ends of months and years.
var (
	days = []day{
		"2025-06-15", "2025-01-01", "2024-12-31", "2025-01-02", "2023-05-10", "2026-02-27",
		firstToday, "2026-03-01", "2026-03-02", "2026-12-31", "2027-02-28", "2027-03-01",
	}

	badPostcode = address{"Ringstraße 5", "123", "Ulm", "DE"}
	noRegion    = address{"6 Elm Street", "62701", "Springfield", "US"}
	addresses   = []address{
		{"Lindenweg 1", "53111", "Bonn", "DE"},
		{"Hafenstraße 2", "24103", "Kiel", "DE"},
		badPostcode,
		{"Eichenweg 3", "53113", "Bonn", "DE"},
		{"Murgasse 4", "8010", "Graz", "AT"},
		noRegion,
	}

	texts = map[kind][]string{name: {"Adler", "Berg", "Conrad"}, department: {"Sales", "Stores", "Accounts"}}
)

// probes are the days on which anything can begin, and their neighbours.
var probes = func() (probes []day) {
	for _, d := range days {
		probes = append(probes, d.plus(0, -1), d, d.plus(0, 1))
	}
	slices.Sort(probes)
	return slices.Compact(probes)
}()

// doubts returns the parts of an address that do not fit its country. Renamings mix the parts of several.
func (a address) doubts() (parts []string) {
	if digits := map[string]int{"DE": 5, "AT": 4, "US": 5}; len(a.postcode) != digits[a.country] {
		parts = append(parts, "postal_code")
	}
	if a.country == "US" {
		parts = append(parts, "region")
	}
	return parts
}
