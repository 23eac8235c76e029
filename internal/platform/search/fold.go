package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold returns the letters and digits of text in lower case and without accents,
// for comparing headers and names: "Mitglieds_Nr." gives "mitgliedsnr".
// The vowel signs of scripts such as Devanagari and Thai count as letters.
func Fold(text string) string {
	var b strings.Builder
	for _, word := range split(text) {
		b.WriteString(spell(word).plain)
	}
	return b.String()
}

// split returns the words of text, decomposed and in lower case.
// Apostrophes stay in their word, all as U+0027.
func split(text string) []string {
	// The first pass keeps ´ and ™ from decomposing into an accent and into letters.
	if text = strings.Map(simplify, text); strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = strings.Map(simplify, norm.NFKD.String(text))
	}
	return strings.Fields(text)
}

func simplify(r rune) rune {
	switch {
	case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
		return r
	case 'A' <= r && r <= 'Z':
		return r - 'A' + 'a'
	case r == ' ':
		return r
	case strings.ContainsRune("'’‘`´ʼʻ", r):
		return '\''
	case unicode.IsLetter(r), unicode.IsNumber(r):
		return unicode.ToLower(unicode.ToUpper(r)) // by way of upper case, ı becomes i and ς becomes σ
	case unicode.IsMark(r):
		return r
	case unicode.Is(unicode.Cf, r): // invisible, such as a soft hyphen
		return -1
	default:
		return ' '
	}
}

// A spelling holds the two ways to write a word on a keyboard that lacks its letters.
type spelling struct {
	plain string // muller, soren
	long  string // mueller, soeren
}

// standIns has the letters that Unicode does not decompose.
var standIns = map[rune]spelling{
	'ß': {"ss", "ss"},
	'æ': {"ae", "ae"},
	'œ': {"oe", "oe"},
	'þ': {"th", "th"},
	'ø': {"o", "oe"},
	'đ': {"d", "dj"},
	'ð': {"d", "d"},
	'ə': {"e", "a"},
	'ħ': {"h", "h"},
	'ł': {"l", "l"},
	'ŋ': {"n", "n"},
	'ŧ': {"t", "t"},
}

const (
	diaeresis = '\u0308'
	ring      = '\u030a'
)

// spell takes a word from [split]. It only ever appends, so each spelling of
// the start of a word is the start of that spelling of the whole.
func spell(word string) spelling {
	if !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || r == '\'' }) {
		return spelling{word, word}
	}
	var plain, long strings.Builder
	var previous rune
	for _, r := range word {
		switch standIn, ok := standIns[r]; {
		case ok:
			plain.WriteString(standIn.plain)
			long.WriteString(standIn.long)
		case r == diaeresis && strings.ContainsRune("aou", previous):
			long.WriteByte('e')
		case r == ring && previous == 'a':
			long.WriteByte('a')
		case r == '\'', unicode.IsMark(r) && (isAccent(r) || plain.Len() == 0):
			// Dropped.
		default:
			plain.WriteRune(r)
			long.WriteRune(r)
		}
		previous = r
	}
	return spelling{plain.String(), long.String()}
}

// shorten takes back what may be an ä, ö, ü, ø or å spelled out, so that "mueller" gives "muller".
// The "ue" of Bauer, Neuer and Quelle stands for none.
func shorten(word string) string { return spelledOut.Replace(word) }

var spelledOut = strings.NewReplacer("aue", "aue", "eue", "eue", "que", "que", "ae", "a", "oe", "o", "ue", "u", "aa", "a")

// isAccent tells the marks that writers may leave out from those that make a different word.
func isAccent(mark rune) bool {
	return unicode.In(mark, unicode.Inherited, unicode.Hebrew, unicode.Arabic)
}
