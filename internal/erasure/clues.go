package erasure

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// clues are what gives a person or an address away in text that was typed freely. They are matched as search matches.
type clues struct {
	least   weight // lighter ones are not kept
	phrases search.Phrases[clue]
}

type clue struct {
	of       uuid.UUID // whom it points to
	weight   weight
	reversed bool // "Müller, Andrea" takes no ending: "Müller, Andreas" is somebody else
}

// weight is how much a clue says by itself.
type weight int

const (
	nothing weight = iota
	trace          // a given name or a short number, which is enough in a file's name
	hint           // a family name, which a preview points out
	proof          // it says who or what is meant
)

// telling is the length from which a number, or a name of one part, is proof. May, 2024 or 53111 may mean anything.
const telling = 6

func (c *clues) add(text string, clue clue) {
	if clue.weight >= c.least {
		c.phrases.Add(text, clue)
	}
}

func (c *clues) addPerson(id uuid.UUID, m marks) {
	for _, name := range m.names {
		if name.Given != "" && name.Family != "" || utf8.RuneCountInString(name.Full()) >= telling {
			first, _, _ := strings.Cut(name.Given, " ")
			for _, given := range including([]string{name.Given}, first) {
				c.add(given+" "+name.Family, clue{of: id, weight: proof})
				c.add(name.Family+" "+given, clue{of: id, weight: proof, reversed: true})
			}
		}
		c.add(name.Given, clue{of: id, weight: trace})
		c.add(name.Family, clue{of: id, weight: hint})
	}
	for _, number := range slices.Concat(m.numbers, m.codes) {
		if utf8.RuneCountInString(number) >= telling {
			c.add(number, clue{of: id, weight: proof})
		} else {
			c.add(number, clue{of: id, weight: trace})
		}
	}
	for _, email := range m.emails {
		c.add(email, clue{of: id, weight: proof})
	}
}

func (c *clues) addStreet(a domain.Address) {
	for _, text := range []string{a.Street, strings.TrimFunc(a.Street, func(r rune) bool { return !unicode.IsLetter(r) }), a.Extra} {
		c.add(text, clue{weight: proof})
	}
}

type mention = search.Mention[clue]

func (c *clues) in(text string) []mention {
	return slices.DeleteFunc(c.phrases.In(text), func(m mention) bool { return m.Inflected && m.Value.reversed })
}

// weigh returns the weight of the heaviest clue in a text.
func (c *clues) weigh(text string) weight { return heaviest(c.in(text)) }

func heaviest(mentions []mention) (w weight) {
	for _, m := range mentions {
		w = max(w, m.Value.weight)
	}
	return w
}
