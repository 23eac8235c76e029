package search_test

import (
	"flag"
	"log"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"domicile/internal/platform/search"
)

// TestMain fixes the seed. It runs before the flags are parsed, so -rapid.seed still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// A piece is part of a word: first as stored, then as it may also be typed,
// with accents left out or spelled out.
type piece struct{ stored, plain, long string }

var pieces = []piece{
	{"a", "a", "a"},
	{"e", "e", "e"},
	{"U", "u", "u"},
	{"n", "n", "n"},
	{"4", "4", "4"},
	{"str", "str", "str"},
	{"ü", "u", "ue"},
	{"Ö", "o", "oe"},
	{"ß", "ss", "ss"},
	{"ø", "o", "oe"},
	{"å", "a", "aa"},
	{"é", "e", "e"},
	{"ł", "l", "l"},
	{"İ", "i", "i"},
	{"o'", "o", "o’"},
	{"n-n", "n n", "n-n"},
	{"ё", "е", "е"},
	{"ς", "σ", "σ"},
	{"山", "山", "山"},
	{"한", "한", "한"},
	{"रा", "रा", "रा"},
}

func TestEveryKeystrokeFindsTheRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stored, typed []string
		for _, word := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5), 1, 4).Draw(t, "words") {
			var w piece
			for _, p := range word {
				w = piece{w.stored + p.stored, w.plain + p.plain, w.long + p.long}
			}
			ways := []string{w.stored, w.plain, w.long, strings.ToUpper(w.stored), norm.NFD.String(w.stored)}
			if strings.HasSuffix(w.stored, "str") {
				ways = append(ways, w.stored+"aße")
			}
			stored = append(stored, w.stored)
			typed = append(typed, rapid.SampledFrom(ways).Draw(t, "typed"))
		}
		query := strings.Join(rapid.Permutation(typed).Draw(t, "order"), " ")

		checkEveryPrefix(t, query, search.Index(stored...))
	})
}

func TestAnyTextFindsItselfAtEveryKeystroke(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "a " + rapid.String().Draw(t, "text")
		checkEveryPrefix(t, text, search.Index(text))
	})
}

func checkEveryPrefix(t *rapid.T, query, index string) {
	runes := []rune(query)
	for i := range runes {
		if prefix := string(runes[:i+1]); !finds(prefix, index) {
			t.Fatalf("%q does not find %q", prefix, index)
		}
	}
}

func TestAnyBytesGiveSafePatterns(t *testing.T) {
	safe := regexp.MustCompile(`^% ?[\pL\pN][\pL\pN\pM]*%$`)
	chunk := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"%", "_", `\`, "％", "＿", "\x00", "\xff", "\xc3"}))
	rapid.Check(t, func(t *rapid.T) {
		for _, word := range search.Query(strings.Join(rapid.SliceOf(chunk).Draw(t, "text"), "")) {
			for _, pattern := range word.Patterns {
				if !safe.MatchString(pattern) {
					t.Fatalf("unsafe pattern %q", pattern)
				}
			}
		}
	})
}
