// Package search folds text for search as you type. A row stores its [Index];
// it is found when, for every [Word] of a [Query], that text is LIKE one of the
// word's patterns. The database needs to know nothing of case or accents.
//
// A query whose words start where stored words start finds its row at every
// keystroke. A word from the middle of another finds it from its third character.
package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Index returns the text to store for a row: every spelling of every word of
// its fields, once, each after a single space.
func Index(fields ...string) string {
	var words []string
	add := func(word string) {
		for _, s := range spell(word).forms() {
			words = appendNew(words, s)
			// Writing "Hauptstr." out here, and not shortening it in the query,
			// lets "hauptstra" find it on the way to "hauptstraße".
			if strings.HasSuffix(s, "str") {
				words = appendNew(words, s+"asse")
			}
		}
	}
	for _, field := range fields {
		for _, word := range split(field) {
			add(word)
			// The "reilly" of O'Reilly starts a word too.
			for _, rest, ok := strings.Cut(word, "'"); ok; _, rest, ok = strings.Cut(rest, "'") {
				add(rest)
			}
		}
	}
	return " " + strings.Join(words, " ")
}

// Code returns a postcode or personnel number without its separators. Passed to
// [Index] beside the field itself, it lets "h2g1a7" find "H2G 1A7".
func Code(field string) string {
	return Fold(field)
}

// A Word is one word of a query.
type Word struct {
	// Patterns are for LIKE, and one of them must match. They hold only letters,
	// digits, spaces and %, so nothing in them needs escaping.
	Patterns []string
}

// Query returns the words of text, the longest and so most selective first.
// It returns none when text has no letter or digit.
func Query(text string) []Word {
	var spellings []spelling
	for _, word := range split(text) {
		if s := spell(word); s.plain != "" {
			spellings = appendNew(spellings, s)
		}
	}
	slices.SortStableFunc(spellings, func(a, b spelling) int {
		return cmp.Compare(utf8.RuneCountInString(b.plain), utf8.RuneCountInString(a.plain))
	})

	var words []Word
	for _, s := range spellings {
		words = append(words, Word{Patterns: s.patterns()})
	}
	return words
}

// patterns match anywhere in a word, but one or two ASCII characters only at its
// start: they are inside nearly every row, whereas two Han characters are a whole name.
func (s spelling) patterns() []string {
	start := "%"
	if len(s.plain) <= 2 && utf8.RuneCountInString(s.plain) == len(s.plain) {
		start = "% "
	}
	var patterns []string
	for _, form := range s.forms() {
		patterns = append(patterns, start+form+"%")
	}
	return patterns
}

func (s spelling) forms() []string {
	if s.plain == "" {
		return nil
	}
	return appendNew([]string{s.plain}, s.long)
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
