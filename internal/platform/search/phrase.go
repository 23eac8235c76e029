package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is a text word by word, each with all the spellings that [Index] stores.
type Text [][]string

// Read splits a text into words. Chinese and Japanese mark none, so each of their characters is one.
func Read(text string) (words Text) {
	for _, word := range split(text) {
		for word != "" {
			end := strings.IndexFunc(word, unspaced)
			switch end {
			case -1:
				end = len(word)
			case 0:
				_, end = utf8.DecodeRuneInString(word)
			}
			if spellings := strings.Fields(Index(word[:end])); len(spellings) > 0 {
				words = append(words, spellings)
			}
			word = word[end:]
		}
	}
	return words
}

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// Same reports whether two texts have words, and the same ones in any spelling.
func Same(a, b string) bool {
	words := Read(a)
	return len(words) > 0 && slices.EqualFunc(words, Read(b), func(a, b []string) bool {
		return slices.ContainsFunc(a, func(spelling string) bool { return slices.Contains(b, spelling) })
	})
}

// Phrases finds many phrases in a text at once, in a time that does not grow with their number.
// Each carries a value. The zero value has no phrases.
type Phrases[T any] struct {
	// They form a tree of words, whose root is node 0.
	byWord     map[branch]int
	bySpelling map[branch][]int
	values     map[int][]T
}

type branch struct {
	node int
	text string
}

// Add ignores a phrase without words.
func (p *Phrases[T]) Add(phrase string, value T) {
	if p.values == nil {
		p.byWord, p.bySpelling, p.values = map[branch]int{}, map[branch][]int{}, map[int][]T{}
	}
	node := 0
	for _, spellings := range Read(phrase) {
		word := branch{node, strings.Join(spellings, " ")}
		if p.byWord[word] == 0 {
			p.byWord[word] = len(p.byWord) + 1
			for _, spelling := range spellings {
				p.bySpelling[branch{node, spelling}] = append(p.bySpelling[branch{node, spelling}], p.byWord[word])
			}
		}
		node = p.byWord[word]
	}
	if node != 0 {
		p.values[node] = append(p.values[node], value)
	}
}

// Mention is a place in a text that has a phrase's words in their order, with at most initials between them.
type Mention[T any] struct {
	Value       T
	First, Last int  // the words of the text
	Inflected   bool // the last has an ending, as in "Müllers"
}

// endings are those that a name takes in English and German. Any other makes another name: Berg is not Berger.
var endings = []string{"s", "es", "ns", "ens", "sche", "schem", "schen", "scher", "sches"}

// In returns all mentions in a text.
func (p *Phrases[T]) In(text string) (found []Mention[T]) {
	words := Read(text)
	for first := range words {
		for last, nodes := first, []int{0}; last < len(words) && len(nodes) > 0; last++ {
			exact, inflected := p.follow(nodes, words[last])
			for i, node := range slices.Concat(exact, inflected) {
				for _, value := range p.values[node] {
					found = append(found, Mention[T]{value, first, last, i >= len(exact)})
				}
			}
			if last == first || !isInitial(words[last]) {
				nodes = nil
			}
			for _, node := range exact {
				nodes = appendNew(nodes, node)
			}
		}
	}
	return found
}

// follow returns the nodes that a word leads to as it is, and those that it leads to without an ending.
func (p *Phrases[T]) follow(nodes []int, spellings []string) (exact, inflected []int) {
	add := func(to []int, spelling string) []int {
		for _, node := range nodes {
			for _, next := range p.bySpelling[branch{node, spelling}] {
				to = appendNew(to, next)
			}
		}
		return to
	}
	for _, spelling := range spellings {
		exact = add(exact, spelling)
		for _, ending := range endings {
			if stem, ok := strings.CutSuffix(spelling, ending); ok {
				inflected = add(inflected, stem)
			}
		}
	}
	return exact, inflected
}

func isInitial(spellings []string) bool {
	letter, size := utf8.DecodeRuneInString(spellings[0])
	return size == len(spellings[0]) && unicode.IsLower(letter)
}
