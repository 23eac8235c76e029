package match

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"
	"strings"
)

// Key stands for a few of a person's values together. Only people who share one are compared.
type Key int64

// Limit is how many may hold the key. If more do, it is crowded and leads to nobody, which is what bounds the work for one person.
func (k Key) Limit() int {
	if k < 0 {
		return 8 // a household, or one person with many copies
	}
	return 20
}

// Crowded reports whether more people hold a key than its limit. [Compare] asks only about keys that both hold.
type Crowded func(Key) bool

func keyOf(parts ...string) Key {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Join(parts, "|")))
	sum := hash.Sum64()
	return Key((sum ^ sum<<32) & math.MaxInt64) // the last letters reach the upper bits too, which are all that an [Index] keeps
}

// valueKey stands for one value that says nothing once many have it, such as a switchboard's number.
func valueKey(parts ...string) Key { return ^keyOf(parts...) }

func (h home) key() Key { return valueKey("home", h.Number, joined(h.Street), h.town()) }

func (h home) town() string { return cmp.Or(h.Postcode, h.City) }

// Keys returns the profile's keys, sorted. No key rests on just a name or a city, and no mistake spoils them all.
// Given and family name are treated alike, and a postcode's digits are sorted, so that swapping them changes nothing.
func (p Profile) Keys() (keys []Key) {
	for _, contact := range append(slices.Clip(p.Emails), p.Phone) {
		if contact != "" {
			keys = append(keys, valueKey(contact))
		}
	}
	if round(p.Born) {
		keys = append(keys, valueKey(p.Born))
	}
	for _, h := range p.Homes {
		if keys = append(keys, h.key()); p.Born != "" {
			keys = append(keys, keyOf("born in", p.Born, sorted(h.town())), keyOf("born at", p.Born, h.Number, start(h.City, 2)))
		}
	}
	for _, n := range p.Names {
		given, family := sound(n.Given), sound(n.Family)
		both := func(letters int) string {
			one, other := start(given, letters), start(family, letters)
			return min(one, other) + " " + max(one, other)
		}
		for _, h := range p.Homes {
			keys = append(keys, keyOf("town", both(3), sorted(h.town())), keyOf("city", both(2), h.Number, start(h.City, 3)))
		}
		for _, part := range []string{given, family} {
			if part == "" {
				continue
			}
			if p.Born != "" {
				keys = append(keys, keyOf("born", p.Born, start(part, 2)))
			}
			for _, h := range p.Homes {
				keys = append(keys, keyOf("house", start(part, 3), h.Number, start(sound(h.Street), 4)))
			}
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// start returns the first letters of a text, and all its digits.
func start(text string, letters int) string {
	for i := range text {
		if letters--; letters < 0 {
			return text[:i] + digits(text[i:])
		}
	}
	return text
}

// round reports whether a date is of the kind that is entered for an unknown one, such as 1 January or 9 September.
func round(date string) bool {
	return date != "" && (date[5:7] == date[8:] || date[5:] == "12-31")
}
