package match

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// likeness is how two values compare.
type likeness int

const (
	different likeness = iota
	distant            // two slips apart, or as Daniel and Daniela are
	unknown            // one is missing
	akin               // a slip or a short form, but just as well another name: Tim and Tom
	mistyped
	same
)

var (
	givenPoints  = [...]int{different: -3, distant: 2, unknown: 3, akin: 5, mistyped: 7, same: 8}
	familyPoints = [...]int{different: -3, distant: 4, unknown: 0, akin: 6, mistyped: 8, same: 9}
)

// nameLikeness is how the two names compare that are most alike.
type nameLikeness struct {
	given, family   likeness
	only            bool // each has just one part
	swapped, former bool
}

func (n nameLikeness) points() int { return givenPoints[n.given] + familyPoints[n.family] }

func compareNames(as, bs []name) nameLikeness {
	best := nameLikeness{given: unknown, family: unknown}
	for i, a := range as {
		for j, b := range bs {
			if n := compareName(a, b); i+j == 0 || n.points() > best.points() {
				best, best.former = n, i+j > 0
			}
		}
	}
	return best
}

func compareName(a, b name) nameLikeness {
	if (a.Given == "" || a.Family == "") && (b.Given == "" || b.Family == "") {
		whole := compareWords(a.Given+a.Family, b.Given+b.Family)
		if whole >= mistyped {
			return nameLikeness{given: unknown, family: whole, only: true}
		}
	} else if joined(a.Given+a.Family) == joined(b.Given+b.Family) { // wherever it was split
		return nameLikeness{given: same, family: same}
	}
	straight := nameLikeness{given: compareGiven(a.Given, b.Given), family: compareWords(a.Family, b.Family)}
	if straight.family >= mistyped {
		return straight
	}
	// Nothing tells which of the two is the given name. Taking the less alike for it keeps relatives apart.
	one, other := compareGiven(a.Given, b.Family), compareGiven(a.Family, b.Given)
	crossed := nameLikeness{given: min(one, other), family: max(one, other), swapped: true}
	if crossed.family >= akin && crossed.points() > straight.points() {
		return crossed
	}
	return straight
}

// genderEndings make one given name of another.
var genderEndings = []string{"", "a", "e", "o", "ie", "ina", "ine"}

// compareGiven is stricter than [compareWords], because a family's given names often differ in just their first or last letter.
func compareGiven(a, b string) likeness {
	found := compareWords(a, b)
	if found < akin || found == same || sound(a) == sound(b) {
		return found
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	switch {
	case slices.Contains(genderEndings, a[shared:]) && slices.Contains(genderEndings, b[shared:]):
		return distant
	case min(len(a), len(b)) >= 7 && len(a) != len(b) && distance(a, b) == 1: // few long names grow into another
		return found
	case shared == 0 && sorted(a) != sorted(b), a[len(a)-1] != b[len(b)-1]:
		return akin
	default:
		return found
	}
}

func compareWords(wordsA, wordsB string) likeness {
	a, b := joined(wordsA), joined(wordsB)
	switch {
	case a == "" || b == "":
		return unknown
	case a == b:
		return same
	case conflict(digits(a), digits(b)): // as with "Temp 1" and "Temp 2"
		return different
	case sound(a) == sound(b):
		return mistyped
	}
	lengthA, lengthB := utf8.RuneCountInString(a), utf8.RuneCountInString(b)
	shorter, slips := min(lengthA, lengthB), distance(a, b)
	switch {
	case slips == 1 && (shorter >= 6 || shorter >= 4 && lengthA != lengthB || shorter >= 3 && sorted(a) == sorted(b) || digits(a+b) != ""):
		return mistyped
	case slips == 2 && shorter >= 8:
		return mistyped
	case slips == 1 && shorter >= 3, slips == 2 && shorter >= 7, shortens(wordsA, wordsB), shortens(wordsB, wordsA):
		return akin
	case slips == 2 && shorter >= 4, slips == 3 && shorter >= 7:
		return distant
	default:
		return different
	}
}

// shortens reports whether a name is the other's initial, its beginning, or some of its words.
func shortens(short, long string) bool {
	if strings.HasPrefix(long, short) && len(short) != 2 && utf8.RuneCountInString(short) == len(short) {
		return true
	}
	all := strings.Fields(long)
	return len(all) > 1 && !slices.ContainsFunc(strings.Fields(short), func(word string) bool { return !slices.Contains(all, word) })
}

func conflict(a, b string) bool { return a != "" && b != "" && a != b }

// farApart is more slips than any comparison allows.
const farApart = 4

// distance counts the letters that are wrong, added, lost or exchanged with their neighbour, up to [farApart].
func distance(a, b string) int {
	if a == b {
		return 0
	}
	// Each slip brings or takes two letters at most, which rules out most pairs cheaply.
	var surplus [32]int
	for _, r := range a {
		surplus[r%32]++
	}
	for _, r := range b {
		surplus[r%32]--
	}
	unpaired := 0
	for _, n := range surplus {
		unpaired += max(n, -n)
	}
	if unpaired > 2*(farApart-1) {
		return farApart
	}
	return min(edlib.OSADamerauLevenshteinDistance(a, b), farApart)
}

func sorted(text string) string {
	letters := []rune(text)
	slices.Sort(letters)
	return string(letters)
}

var spellings = strings.NewReplacer(
	" ", "", "sch", "s", "ph", "f", "ck", "k", "dt", "t", "tz", "s", "ae", "a", "oe", "o", "ue", "u",
	"ai", "ei", "ay", "ei", "ey", "ei", "c", "k", "y", "i", "z", "s", "w", "v")

// sound spells alike what sounds alike in English or German: Meyer and Maier, Qual and Quahl, Müller and Mueller.
func sound(text string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		if r == previous && !isDigit(r) || r == 'h' && previous != 0 {
			return -1
		}
		previous = r
		return r
	}, spellings.Replace(text))
}
