package search_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/internal/platform/search"
)

// finds does what the lists do in SQL.
func finds(query, index string) bool {
	words := search.Query(query)
	return len(words) > 0 && !slices.ContainsFunc(words, func(w search.Word) bool { return !w.In(index) })
}

func TestFinding(t *testing.T) {
	for _, tt := range []struct{ stored, by, notBy string }{
		{"Jörg Müller", "muller|mueller|MÜLLER|mu\u0308ller|ller|müller jo|joerg m", "miller|ll|müller anna"},
		{"Mu\u0308ller", "müller|mueller|muller", ""},
		{"Mueller", "müller|mü|muller|mull", ""},
		{"Schoenmüller Jaeger", "schonmuller jager|schönmüller jäger|schoenmueller", ""},
		{"Bauer Neuer Quelle", "bauer", "baur|neur|qulle"},
		{"Jolanda", "jol", "joel"},
		{"Samuel", "muel", "mü"},
		{"Hauptstraße 5", "hauptstrasse|HAUPTSTRAẞE|Hauptstr. 5|strasse", ""},
		{"Hauptstr. 5", "hauptstraße|hauptstrasse 5|hauptstra", "hauptstrand"},
		{"Kölner Str. 5", "koelner straße", ""},
		{"Søren Ågård", "soren agard|soeren aagaard|SØREN", ""},
		{"Soeren Aagaard", "søren ågård|soren agard", ""},
		{"Łucja Żurawik, Łódź", "lucja zurawik lodz", ""},
		{"Đurić Sæther Lebœuf Þóra", "duric saether leboeuf thora|djuric", ""},
		{"Işık İnce", "isik ince|IŞIK|İNCE", ""},
		{"O'Reilly", "oreilly|o'reilly|o’reilly|o´reilly|o reilly|re", ""},
		{"OReilly", "o'reilly", ""},
		{"Brandt-Okonte", "brandt|okonte|ok|okonte-brandt", ""},
		{"Linden\u00adweg", "lindenweg", ""},
		{"Weg 14", "weg 14|weg 1", "weg 4"},
		{"Фёдор Кузнецов", "ФЕДОР|кузнецов|уз", "иван"},
		{"Οδυσσέας", "ΟΔΥΣΣΕΑΣ|οδυσσέας|οδυς", ""},
		{"山田太郎 김하늘", "山田太郎|太郎|田|하늘", "山本"},
		{"राम शर्मा", "राम|शर्मा", "रमा"},
		{"Anna Berg", "anna%berg|anna_berg|anna\\berg|anna\x00berg|anna\xffberg", "%|_|a_na|.|'|\u0308|\u093e|™| "},
	} {
		index := search.Index(tt.stored)
		for query := range strings.SplitSeq(tt.by, "|") {
			if !finds(query, index) {
				t.Errorf("%q does not find %q", query, tt.stored)
			}
		}
		for query := range strings.SplitSeq(tt.notBy, "|") {
			if finds(query, index) {
				t.Errorf("%q finds %q", query, tt.stored)
			}
		}
	}
}

func TestIndex(t *testing.T) {
	for want, fields := range map[string][]string{
		" muller mueller hauptstr hauptstrasse 5": {"Müller", "", "Hauptstr. 5", "MULLER"},
		" h2g 1a7 h2g1a7":                         {"H2G 1A7", search.Code("H2G 1A7")},
		" p 00417 p00417":                         {"P-00417", search.Code("P-00417")},
		" ":                                       {"-"},
	} {
		if got := search.Index(fields...); got != want {
			t.Errorf("Index(%q) = %q, want %q", fields, got, want)
		}
	}
}

func TestQuery(t *testing.T) {
	want := []search.Word{
		{Patterns: []string{"%muller%", "%mueller%"}},
		{Patterns: []string{"%weg%"}},
		{Patterns: []string{"%山田%"}},
		{Patterns: []string{"% 4%"}},
	}
	if diff := cmp.Diff(want, search.Query("4 山田 Weg, Müller weg")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheWordsOfADomainComeLastAndCarryTheirAddress(t *testing.T) {
	want := []search.Word{
		{Patterns: []string{"%ada%"}},
		{Patterns: []string{"% q%"}},
		{Patterns: []string{"%example%"}, Email: "q@example.org"},
		{Patterns: []string{"%org%"}, Email: "q@example.org"},
	}
	if diff := cmp.Diff(want, search.Query("Ada <q@example.org>\x00")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSpellings(t *testing.T) {
	want := [][]string{{"jurgen", "juergen"}, {"mueller", "muller"}, {"oneill"}}
	if diff := cmp.Diff(want, search.Spellings("Jürgen Mueller-O'Neill, '")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Mitglieds_Nr.":    "mitgliedsnr",
		"\ufeffEmployeeID": "employeeid",
		"Straße / Nº":      "strasseno",
		"Jörg O’Ræ":        "jorgorae",
		"ＡＢ１２":             "ab12",
		" %_ ":             "",
	} {
		if got := search.Fold(text); got != want {
			t.Errorf("Fold(%q) = %q, want %q", text, got, want)
		}
	}
}
