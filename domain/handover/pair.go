package handover

import "slices"

// pair holds the places of one entry in an old and a new list. Either is -1 where the list lacks it.
type pair struct{ old, now int }

// pairUp matches two lists by each rule in turn, and gives every entry exactly one pair.
func pairUp[T any](old, now []T, rules ...func(old, now T) bool) []pair {
	pairs, taken := make([]pair, len(now)), make([]bool, len(old))
	for i := range pairs {
		pairs[i] = pair{-1, i}
	}
	for _, matches := range rules {
		for i := range now {
			for j := range old {
				if pairs[i].old < 0 && !taken[j] && matches(old[j], now[i]) {
					pairs[i].old, taken[j] = j, true
				}
			}
		}
	}
	var gone []pair
	for j := range old {
		if !taken[j] {
			gone = append(gone, pair{j, -1})
		}
	}
	return slices.Concat(gone, pairs)
}
