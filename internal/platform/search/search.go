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
	"unicode"
	"unicode/utf8"
)

// Index returns the text to store for a row: every spelling of every word of
// its fields, once, each after a single space.
func Index(fields ...string) string {
	var words []string
	add := func(word string) {
		for _, s := range spell(word).stored() {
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

// Spellings returns, for each word of text, the ways to type it that [Index] would store.
// Two words are the same to a search if they share one.
func Spellings(text string) [][]string {
	var words [][]string
	for _, word := range split(text) {
		if forms := spell(word).stored(); len(forms) > 0 {
			words = append(words, forms)
		}
	}
	return words
}

// Mailbox returns the part of an e-mail address to pass to [Index]. The domain stays out:
// the whole staff shares it, so at mueller-bau.example everybody would be found as Mueller.
func Mailbox(email string) string {
	mailbox, _, _ := strings.Cut(email, "@")
	return mailbox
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
	// Email is set for a word that was typed after an @. It is all that was typed of the
	// address, and a row whose e-mail address contains that has the word too.
	Email string
}

// In reports whether a text made by [Index] has the word, as the database would.
func (w Word) In(index string) bool {
	return slices.ContainsFunc(w.Patterns, func(pattern string) bool { return strings.Contains(index, strings.Trim(pattern, "%")) })
}

// Query returns the words of text, the most selective first: the longest, and those of a domain last.
// It returns none when text has no letter or digit.
func Query(text string) []Word {
	type typed struct {
		spelling
		email string
	}
	var all []typed
	add := func(text, email string) {
		for _, word := range split(text) {
			if s := spell(word); s.plain != "" {
				all = appendNew(all, typed{s, email})
			}
		}
	}
	for _, part := range strings.FieldsFunc(text, endsEmail) {
		mailbox, domain, _ := strings.Cut(part, "@")
		add(mailbox, "")
		add(domain, part)
	}
	slices.SortStableFunc(all, func(a, b typed) int {
		return cmp.Or(cmp.Compare(a.email, b.email), cmp.Compare(utf8.RuneCountInString(b.plain), utf8.RuneCountInString(a.plain)))
	})
	var words []Word
	for _, t := range all {
		words = append(words, Word{t.patterns(), t.email})
	}
	return words
}

// endsEmail is true of what stands around an address that is copied from a mail program, and of what PostgreSQL would refuse.
func endsEmail(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == utf8.RuneError || strings.ContainsRune(`<>()[],;:"`, r)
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

// stored adds the short form. A query does without it, or Joel would find Jolanda.
func (s spelling) stored() []string {
	if s.plain == "" {
		return nil
	}
	return appendNew(s.forms(), shorten(s.plain))
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
