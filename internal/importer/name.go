package importer

import (
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/search"
)

var (
	particles = strings.Fields(`af al av bin binti da dal das de del della den der des di do dos du el la las le los
		op 't ’t te ten ter und van vom von zu zum zur`)
	suffixes = strings.Fields(`jr jr. sr sr. jun. sen. ii iii iv`)
)

// splitName splits at a comma, family first, or else before the last word and its particles.
// A single word is a family name.
func splitName(whole string) domain.Name {
	if family, given, ok := strings.Cut(whole, ","); ok && !isAmong(suffixes, strings.TrimSpace(given)) {
		return domain.Name{Given: strings.TrimSpace(given), Family: strings.TrimSpace(family)}
	}
	words := strings.Fields(whole)
	cut := max(len(words)-1, 0)
	if cut > 0 && isAmong(suffixes, words[cut]) {
		cut--
	}
	// A first word with a capital is a given name, even Al or Van.
	for cut > 0 && isAmong(particles, words[cut-1]) && (cut > 1 || words[0] == strings.ToLower(words[0])) {
		cut--
	}
	return domain.Name{Given: strings.Join(words[:cut], " "), Family: strings.Join(words[cut:], " ")}
}

// shareAWord is true after a wedding or a typing mistake, and hardly ever of a number on the wrong row.
func shareAWord(a, b domain.Name) bool {
	words := func(n domain.Name) []string {
		all := strings.Fields(strings.ReplaceAll(n.Full(), "-", " "))
		for i, word := range all {
			all[i] = search.Fold(word)
		}
		return all
	}
	others := words(b)
	return slices.ContainsFunc(words(a), func(word string) bool { return slices.Contains(others, word) })
}

func isAmong(list []string, word string) bool { return slices.Contains(list, strings.ToLower(word)) }
