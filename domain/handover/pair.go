package handover

import "slices"

// pair holds the places of one entry in an old and a new list. Either is -1 where the list lacks it.
type pair struct{ old, now int }

// pairUp matches two lists by each rule in turn, and gives every entry exactly one pair.
func pairUp[T any](old, now []T, rules ...func(old, now T) bool) []pair {
	pairs, free := make([]pair, len(now)), make([]int, len(old))
	for i := range pairs {
		pairs[i] = pair{-1, i}
	}
	for j := range free {
		free[j] = j
	}
	for _, matches := range rules {
		for i := range now {
			if pairs[i].old >= 0 {
				continue
			}
			// In lists that are mostly the same, the first one that is free matches.
			if k := slices.IndexFunc(free, func(j int) bool { return matches(old[j], now[i]) }); k >= 0 {
				pairs[i].old = free[k]
				free = slices.Delete(free, k, k+1)
			}
		}
	}
	var gone []pair
	for _, j := range free {
		gone = append(gone, pair{j, -1})
	}
	return slices.Concat(gone, pairs)
}
