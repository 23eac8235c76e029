package demo

import "math/rand/v2"

// dice belongs to one person, so their life does not depend on how many others there are.
type dice struct{ *rand.Rand }

func (d dice) percent(chance int) bool { return d.IntN(100) < chance }

func (d dice) between(least, most int) int { return least + d.IntN(most-least+1) }

func (d dice) oneOf(texts ...string) string { return texts[d.IntN(len(texts))] }

// sometimes is oneOf for a reason, which clerks often leave out.
func (d dice) sometimes(reasons ...string) string {
	if d.percent(55) {
		return ""
	}
	return d.oneOf(reasons...)
}

type weighted[T any] struct {
	weight int
	value  T
}

func draw[T any](d dice, choices []weighted[T]) T {
	total := 0
	for _, c := range choices {
		total += c.weight
	}
	i := 0
	for n := d.IntN(total); n >= choices[i].weight; i++ {
		n -= choices[i].weight
	}
	return choices[i].value
}
