package search_test

import (
	"slices"
	"testing"

	"domicile/internal/platform/search"
)

func TestAPhraseIsFoundInAnySpelling(t *testing.T) {
	for _, c := range []struct {
		phrase, text string
		want         bool
	}{
		{"Jürgen Müller", "von JUERGEN MUELLER", true},
		{"Juergen Mueller", "Jurgen Muller", true},
		{"Jürgen Müller", "Jürgen Müllers Stelle", true},
		{"Jürgen Müller", "‘Jürgen Müller’s desk’", true},
		{"Jürgen Müller", "Jürgen K. Ö. Müller", true},
		{"Sean O'Reilly", "Sean O Reilly", true},
		{"Hauptstraße", "Hauptstr. 5", true},
		{"Hauptstr.", "Hauptstrasse 5", true},
		{"K-47110", "(k 47110)", true},
		{"王 伟", "接替王伟的工作", true},
		{"Jan Berg", "Jan Berger", false},
		{"Jan Berg", "Stefan Berg", false},
		{"Jan Berg", "Jan und Eva Berg", false},
		{"Andrea Müller", "Andreas Müller", false},
		{"王 伟", "王大伟", false},
		{"–", "a – b", false},
	} {
		var phrases search.Phrases[bool]
		phrases.Add(c.phrase, true)
		if found := phrases.In(c.text); len(found) > 0 != c.want {
			t.Errorf("%q in %q gives %v", c.phrase, c.text, found)
		}
	}
}

func TestMentionsSayWhichPhraseStandsWhere(t *testing.T) {
	var phrases search.Phrases[string]
	for _, phrase := range []string{"Eva Müller", "Eva Muller Lind", "Lind"} {
		phrases.Add(phrase, phrase)
	}

	got := phrases.In("Für Eva Mueller-Linds Team")

	want := []search.Mention[string]{
		{Value: "Eva Müller", First: 1, Last: 2},
		{Value: "Eva Muller Lind", First: 1, Last: 3, Inflected: true},
		{Value: "Lind", First: 3, Last: 3, Inflected: true},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
