package match

import (
	"iter"
	"slices"
)

// placeBits leaves room for 16 million profiles. The rest of a key is ample, since two that collide only cost a comparison.
const placeBits = 24

// Index finds candidates among profiles that are not stored, such as a file's rows. It holds eight bytes for each key,
// and knows a profile only by its place.
type Index struct{ entries []int64 }

// NewIndex asks for each profile once.
func NewIndex(n int, profile func(place int) Profile) Index {
	var entries []int64
	for place := range n {
		if place == 1000 { // growing step by step would take twice the memory
			entries = slices.Grow(entries, len(entries)*(n-place)/950)
		}
		for _, key := range profile(place).Keys() {
			entries = append(entries, int64(key)>>placeBits<<placeBits|int64(place))
		}
	}
	slices.Sort(entries)
	return Index{entries}
}

// run returns the entries of a key, up to one more than its limit.
func (x Index) run(key Key) []int64 {
	first, _ := slices.BinarySearch(x.entries, int64(key)>>placeBits<<placeBits)
	end := first
	for end < len(x.entries) && end-first <= key.Limit() && x.entries[end]>>placeBits == int64(key)>>placeBits {
		end++
	}
	return x.entries[first:end]
}

// Crowded implements [Crowded].
func (x Index) Crowded(key Key) bool { return len(x.run(key)) > key.Limit() }

// Candidates returns the places of those who share one of the keys, in order.
func (x Index) Candidates(keys []Key) (places []int) {
	for _, key := range keys {
		if run := x.run(key); len(run) <= key.Limit() {
			places = appendPlaces(places, run)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// Groups yields the places, in order, of each set of profiles that share a key which is not crowded.
func (x Index) Groups() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for rest := x.entries; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n]>>placeBits == rest[0]>>placeBits {
				n++
			}
			if n > 1 && n <= Key(rest[0]).Limit() && !yield(appendPlaces(nil, rest[:n])) {
				return
			}
			rest = rest[n:]
		}
	}
}

func appendPlaces(places []int, entries []int64) []int {
	for _, entry := range entries {
		places = append(places, int(entry&(1<<placeBits-1)))
	}
	return places
}
