package country

import (
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"domicile/internal/platform/search"
)

// regions is a country's list of regions. It is empty where none is known.
type regions struct {
	written []string
	keys    map[string]bool // folded
	names   map[string]bool // folded, with and without words such as "County"
}

func indexRegions(code string, list []region) regions {
	if len(list) == 0 {
		return regions{}
	}
	index := regions{keys: map[string]bool{}, names: map[string]bool{}}
	for _, r := range list {
		written := r.Names[0]
		if slices.Contains(abbreviatesRegions, code) {
			written = r.Key
		}
		index.written = append(index.written, written)
		index.keys[search.Fold(r.Key)] = true
		for _, name := range slices.Concat(r.Names, otherRegionNames[code+"-"+r.Key]) {
			index.names[search.Fold(name)] = true
			index.names[bareRegion(name)] = true
		}
	}
	collate.New(language.English).SortStrings(index.written)
	return index
}

// Regions returns the regions to suggest, as an address writes them, sorted.
func (r Rules) Regions() []string {
	return slices.Clone(r.regions.written)
}

func (r regions) has(text string) bool {
	return r.keys[search.Fold(text)] || r.named(text) || r.names[bareRegion(text)]
}

// named reports whether text is, word for word, a region's name: Kansas City is not Kansas.
func (r regions) named(text string) bool {
	return r.names[search.Fold(text)]
}

// regionFillers are the words that people add to or leave out of a region's name.
var regionFillers = strings.Fields(`
	and city co county district do fu governorate island islands ken
	oblast of prefecture province sheng shi state to`)

// bareRegion folds a name without its fillers, so that "Dublin" equals "Co. Dublin".
func bareRegion(name string) string {
	if bare := foldWithout(name, regionFillers); bare != "" {
		return bare
	}
	return search.Fold(name)
}
