package country

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"

	"domicile/internal/platform/search"
)

// Find returns the alpha-2 code of the country that text names: by its alpha-2
// or alpha-3 code, its English or German name, or a usual older or shorter one.
// Case, accents and punctuation do not matter.
func Find(text string) (code string, ok bool) {
	key := nameKey(text)
	// "N/A" and "n.a." say that the country is not known, not that it is Namibia.
	if key == "na" && !strings.EqualFold(strings.TrimSpace(text), "NA") {
		return "", false
	}
	code, ok = codesByName()[key]
	return code, ok
}

var codesByName = sync.OnceValue(func() map[string]string {
	codes := map[string]string{}
	for code := range countries() {
		for _, name := range namesOf(code) {
			codes[nameKey(name)] = code
			codes[nameKey(withoutUmlauts.Replace(name))] = code
		}
	}
	return codes
})

var (
	withoutUmlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue")
	shortSaints    = strings.NewReplacer("saint", "st", "sankt", "st")
)

func namesOf(code string) []string {
	names := []string{code, language.MustParseRegion(code).ISO3(), Name(code, "en"), Name(code, "de")}
	if prefix, ok := oldPrefixes[code]; ok {
		names = append(names, prefix)
	}
	return append(names, otherNames[code]...)
}

// nameKey makes "St. Kitts & Nevis" equal to "Saint Kitts and Nevis".
func nameKey(name string) string {
	key := foldWithout(name, []string{"and", "die", "of", "the", "und"})
	if key == "" {
		return search.Fold(name) // AND is Andorra
	}
	return shortSaints.Replace(key)
}

// foldWithout folds text and leaves out the given words.
func foldWithout(text string, fillers []string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
		if word = search.Fold(word); !slices.Contains(fillers, word) {
			b.WriteString(word)
		}
	}
	return b.String()
}
