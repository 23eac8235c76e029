package main

import (
	"fmt"
	"strings"
	"unicode"

	"domicile/domain"
	"domicile/web/i18n"
)

// maxQuoted is how many characters of a cell a message repeats.
const maxQuoted = 200

// sentences words problems as the pages do.
func sentences(problems ...domain.Problem) string {
	english := i18n.For("en")
	texts := make([]string, len(problems))
	for i, p := range problems {
		p.Value = fmt.Sprintf("%.*s", maxQuoted, p.Value)
		texts[i] = english.Problem(p)
	}
	return printable(strings.Join(texts, " "))
}

// printable keeps text from a file on one line, and from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		default:
			return r
		}
	}, text)
}

func people(n int) string { return count(n, "person", "people") }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
