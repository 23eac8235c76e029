package country

import (
	"regexp"
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	for _, tt := range []struct {
		code  string
		parts Parts
		want  string
	}{
		{"DE", Parts{"Lindenweg 4", "c/o Ferber", "01067", "Dresden", "Sachsen"}, "c/o Ferber|Lindenweg 4|01067 Dresden"},
		{"DE", Parts{"Lindenweg 4", " ", "", "Dresden ", ""}, "Lindenweg 4|Dresden"},
		{"CH", Parts{"Seegasse 2", "", "8001", "Zürich", ""}, "Seegasse 2|8001 Zürich"},
		{"CH", Parts{"Seegasse 2", "", "CH-8001", "Zürich", ""}, "Seegasse 2|CH-8001 Zürich"},
		{"GB", Parts{"9 Mill Lane", "Flat 2", "n1 5lh", "London", ""}, "Flat 2|9 Mill Lane|London|n1 5lh"},
		{"JE", Parts{"9 Mill Lane", "", "JE2 2BT", "St Helier", ""}, "9 Mill Lane|St Helier|JE2 2BT"},
		{"US", Parts{"12 Elm St", "Apt 4", "89503", "Reno", "NV"}, "12 Elm St|Apt 4|Reno, NV 89503"},
		{"US", Parts{"12 Elm St", "C/O Ferber", "89503", "Reno", ""}, "C/O Ferber|12 Elm St|Reno 89503"},
		{"US", Parts{"12 Elm St", "", "", "Reno", ""}, "12 Elm St|Reno"},
		{"BR", Parts{"Rua Azul, 5", "", "01007-010", "São Paulo", "SP"}, "Rua Azul, 5|São Paulo-SP|01007-010"},
		{"HU", Parts{"Hárs utca 3.", "2. em. 5.", "1073", "Budapest", ""}, "Budapest|Hárs utca 3.|2. em. 5.|1073"},
		{"JP", Parts{"1-2-3 Kita", "", "060-0001", "Sapporo", "Hokkaido"}, "1-2-3 Kita|Sapporo, Hokkaido|060-0001"},
		{"SG", Parts{"8 Palm Walk", "#04-01", "546080", "Singapore", ""}, "8 Palm Walk|#04-01|Singapore 546080"},
		{"HK", Parts{"18 Lantern Road", "Flat 7B", "999077", "Kowloon", ""}, "Flat 7B|18 Lantern Road|Kowloon 999077"},
		{"MZ", Parts{"Rua Azul 5", "", "1102", "Matola", "Maputo"}, "Rua Azul 5|1102 Matola Maputo"},
		{"", Parts{"Quay 1", "", "123", "Port", "Uplands"}, "Quay 1|123 Port|Uplands"},
		{"DE", Parts{}, ""},
	} {
		if got := strings.Join(Of(tt.code).Lines(tt.parts), "|"); got != tt.want {
			t.Errorf("Of(%q).Lines(%q) = %q, want %q", tt.code, tt.parts, got, tt.want)
		}
	}
}

func TestLinesLoseAndAddNothingInAnyCountry(t *testing.T) {
	wellFormed := regexp.MustCompile(`^[a-e]([ ,/-]{1,3}[a-e])*$`)
	for _, code := range Codes("en") {
		for given := range 1 << 5 {
			var v [5]string
			for i := range v {
				if given&(1<<i) != 0 {
					v[i] = "abcde"[i : i+1]
				}
			}
			r := Of(code)
			lines := r.Lines(Parts{Street: v[0], Extra: v[1], PostalCode: v[2], City: v[3], Region: v[4]})

			if !r.layout.has(Region) {
				v[4] = ""
			}
			for _, part := range v {
				if part != "" && strings.Count(strings.Join(lines, ""), part) != 1 {
					t.Fatalf("%s: %q does not have %q once", code, lines, part)
				}
			}
			for _, line := range lines {
				if !wellFormed.MatchString(line) {
					t.Fatalf("%s: malformed line in %q", code, lines)
				}
			}
		}
	}
}

func TestJoinStreet(t *testing.T) {
	for _, tt := range []struct{ code, street, number, want string }{
		{"DE", "Lindenweg", "4a", "Lindenweg 4a"},
		{"US", "Elm St ", " 12", "12 Elm St"},
		{"FR", "rue des Lilas", "4 bis", "4 bis rue des Lilas"},
		{"GB", "Rose Cottage", "", "Rose Cottage"},
		{"AT", "", "17", "17"},
		{"", "Quay", "1", "Quay 1"},
	} {
		if got := Of(tt.code).JoinStreet(tt.street, tt.number); got != tt.want {
			t.Errorf("Of(%q).JoinStreet(%q, %q) = %q, want %q", tt.code, tt.street, tt.number, got, tt.want)
		}
	}
}
