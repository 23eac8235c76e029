package match

import (
	"maps"
)

// Circle returns everybody whom a record may be: those that it is linked to by [Compare], and their own links.
// Two copies of one record can have so many mistakes between them that only the original shows them to be one person.
//
// It goes no further than that, and leaves out relatives, to whom a twin who bears their father's name would lead.
// The ids' order makes a pair's reasons the same from both sides.
func Circle[ID comparable](of ID, order func(a, b ID) int, links func(ID) map[ID]Match, profile func(ID) Profile, crowded Crowded) map[ID]Match {
	circle := maps.Clone(links(of))
	for third := range links(of) {
		for other := range links(third) {
			if _, known := circle[other]; known || other == of {
				continue
			}
			a, b := profile(of), profile(other)
			if order(of, other) > 0 {
				a, b = b, a
			}
			e := weighNames(a, b, crowded)
			if e.name.given <= distant && e.born != same && e.born != unknown {
				continue
			}
			e.weighRest(a, b, crowded)
			circle[other] = Match{leastScore, append(e.reasons(), LikeAThird)}
		}
	}
	return circle
}
