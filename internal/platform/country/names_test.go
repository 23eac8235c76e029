package country

import (
	"slices"
	"testing"
)

func TestFind(t *testing.T) {
	for want, texts := range map[string][]string{
		"DE": {"DE", "deu", "D", " Germany ", "DEUTSCHLAND"},
		"US": {"USA", "U.S.A.", "U.S.", "United States", "the United States of America", "Vereinigte Staaten"},
		"GB": {"UK", "U.K.", "England", "Grossbritannien", "Vereinigtes Koenigreich"},
		"AT": {"Österreich", "Oesterreich", "osterreich", "O\u0308sterreich", "A"},
		"CZ": {"Czech Republic", "Czechia", "Tschechien"},
		"NL": {"Holland", "The Netherlands"},
		"TR": {"Türkei", "Turkey", "TÜRKİYE"},
		"KN": {"Saint Kitts and Nevis", "St Kitts & Nevis"},
		"CI": {"Cote d'Ivoire", "Côte d’Ivoire", "Cote dIvoire"},
		"NA": {"NA", "na", "Namibia"},
		"AD": {"AND"},
		"":   {"", "-", "SU", "DD", "EU", "ZZ", "Atlantis", "N/A", "#N/A", "n.a.", "NULL", "the"},
	} {
		for _, text := range texts {
			if got, ok := Find(text); got != want || ok != (want != "") {
				t.Errorf("Find(%q) = %q, %t; want %q", text, got, ok, want)
			}
		}
	}
}

func TestNoNameBelongsToTwoCountries(t *testing.T) {
	for _, code := range Codes("en") {
		for _, name := range namesOf(code) {
			if got, _ := Find(name); got != code || name == "" {
				t.Errorf("Find(%q) = %q, want %q", name, got, code)
			}
		}
	}
}

func TestName(t *testing.T) {
	for _, tt := range []struct{ code, english, german string }{
		{"AT", "Austria", "Österreich"},
		{"TR", "Türkiye", "Türkei"},
		{"MK", "North Macedonia", "Nordmazedonien"},
		{"SZ", "Eswatini", "Eswatini"},
		{"CZ", "Czechia", "Tschechien"},
		{"XK", "Kosovo", "Kosovo"},
		{"SU", "SU", "SU"},
		{"", "", ""},
	} {
		if en, de := Name(tt.code, "en"), Name(tt.code, "de"); en != tt.english || de != tt.german {
			t.Errorf("%q is %q and %q, want %q and %q", tt.code, en, de, tt.english, tt.german)
		}
	}
}

func TestCodesSortAsADictionary(t *testing.T) {
	for lang, want := range map[string][]string{
		"en": {"AF", "AX", "AL"}, // Afghanistan, Åland Islands, Albania
		"de": {"AF", "EG", "AX"}, // Afghanistan, Ägypten, Ålandinseln
	} {
		if got := Codes(lang); len(got) != 252 || !slices.Equal(got[:3], want) {
			t.Errorf("Codes(%q) has %d codes and starts %v, want 252 and %v", lang, len(got), got[:3], want)
		}
	}
}
