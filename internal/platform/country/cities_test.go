package country

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAPostcodeOutsideItsRegion(t *testing.T) {
	for _, tt := range []struct {
		country, region, postcode string
		outside                   bool
	}{
		{"US", "TX", "10001", true},
		{"US", "texas", "US-10001-1234", true},
		{"US", "State of New York", "78701", true},
		{"CA", "Ontario", "h2x 1y4", true},
		{"AU", "VIC", "2000", true},
		{"IT", "Milan", "00184", true},
		{"US", "TX", "78701-1234", false},
		{"US", "TX", "US-78701", false},
		{"CA", "QC", "K1A 0B1", false}, // two provinces share it
		{"AD", "Canillo", "AD100", false},
		{"ES", "Madrid", "E-28001", false},
		{"IE", "Co. Cork", "D02 X285", false}, // nothing is known of the county's
		{"DE", "Bayern", "20095", false},
		{"US", "TX", "1001", false}, // these three have doubts of their own
		{"US", "Narnia", "10001", false},
		{"US", "", "10001", false},
	} {
		var want []Doubt
		if tt.outside {
			want = []Doubt{{PostalCode, PostcodeOutside, tt.postcode, tt.region}}
		}
		if got := Of(tt.country).Contradictions(Parts{PostalCode: tt.postcode, Region: tt.region}); !slices.Equal(got, want) {
			t.Errorf("%v: got %v", tt, got)
		}
	}
}

func TestThePostcodesOfEveryRegionCompile(t *testing.T) {
	known := 0
	for _, r := range countries() {
		for _, starts := range r.regions.postcodes {
			if !starts[0]().MatchString("") {
				known++
			}
		}
	}
	if known < 1000 {
		t.Errorf("only %d names of regions have postcodes", known)
	}
}

func TestArea(t *testing.T) {
	for _, tt := range [][3]string{
		{"DE", "D-80331", "80331"},
		{"DE", "8033", ""},
		{"US", "78701-1234", "78701"},
		{"NL", "6211 ab", "6211"},
		{"GB", "N1 7GU", "N17"},
		{"GB", "", ""},
		{"CA", "H2X 1Y4", "H2X"},
		{"CA", "K0A 1L0", "K0A1L0"},
		{"PL", "50-079", "50079"},
		{"HK", "1", ""},
	} {
		if got := Of(tt[0]).Area(tt[1]); got != tt[2] {
			t.Errorf("%v: got %q", tt, got)
		}
	}
}

// judged takes counts such as "3 80331 München", and returns "Hamburg>München".
func judged(t *testing.T, rule func([]CityCount) []OddCity, counts string) string {
	t.Helper()
	var all []CityCount
	for count := range strings.SplitSeq(counts, ", ") {
		parts := strings.SplitN(count, " ", 3)
		n, err := strconv.Atoi(parts[0])
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, CityCount{parts[1], parts[2], n})
	}
	var found []string
	for _, odd := range rule(all) {
		found = append(found, odd.City+">"+odd.Usual)
	}
	return strings.Join(found, " ")
}

func TestStrays(t *testing.T) {
	for counts, want := range map[string]string{
		"3 1 München, 1 1 Hamburg":               "Hamburg>München",
		"1 1 Hamburg, 1 1 MUENCHEN, 2 1 München": "Hamburg>München",
		"3 1 A, 1 1 B, 1 1 C":                    "B>A C>A",
		"6 1 A, 2 1 B":                           "B>A",
		"90 1 A, 3 1 B, 1 1 C":                   "C>A",
		"2 1 A, 1 1 B":                           "",
		"5 1 A, 2 1 B":                           "",
		"9 1 A, 9 1 B, 1 1 C":                    "",
		"30 1 A, 1 1 B, 1 1 C, 1 1 D":            "",
		"9 1 St. Gallen, 1 1 Sankt Gallen":       "",
	} {
		if got := judged(t, Strays, counts); got != want {
			t.Errorf("%s: got %q, want %q", counts, got, want)
		}
	}
}

func TestMisspellings(t *testing.T) {
	for counts, want := range map[string]string{
		"1 80331 Muenchen, 1 80331 MÜNCHEN, 1 81667 München": "Muenchen>München MÜNCHEN>München",
		"1 80331 München, 2 80469 Munchen":                   "München>Munchen",
		"2 80331 München, 1  MUENCHEN":                       "MUENCHEN>München",
		"9 48143 Münster, 1 48149 Munster":                   "Munster>Münster",
		"9 48143 Münster, 1 29633 Munster":                   "",
	} {
		if got := judged(t, Misspellings, counts); got != want {
			t.Errorf("%s: got %q, want %q", counts, got, want)
		}
	}
}
