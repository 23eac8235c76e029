package country

import (
	"encoding/json"
	"slices"
	"sync"

	"domicile/internal/platform/search"
)

// RegionSpelling is one way to write a region of a country.
type RegionSpelling struct{ Country, Region string }

// RegionSpellings returns the code and the names of each region that is called so, such as TX and Texas for either.
func RegionSpellings(name string) []RegionSpelling {
	return slices.Clone(regionSpellings()[search.Fold(name)])
}

var regionSpellings = sync.OnceValue(func() map[string][]RegionSpelling {
	var entries []entry
	if err := json.Unmarshal(countriesJSON, &entries); err != nil {
		panic("country: countries.json: " + err.Error())
	}
	byName := map[string][]RegionSpelling{}
	for _, e := range entries {
		for _, r := range e.Regions {
			names := slices.Concat([]string{r.Key}, r.Names, otherRegionNames[e.Code+"-"+r.Key])
			for _, name := range names {
				folded := search.Fold(name)
				for _, other := range names {
					byName[folded] = append(byName[folded], RegionSpelling{e.Code, other})
				}
			}
		}
	}
	return byName
})
