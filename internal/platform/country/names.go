package country

import (
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// A directory holds the countries' names in one language.
type directory struct {
	names map[string]string // by code
	codes []string          // sorted by name
}

// The names given here replace those of x/text, which are out of date or too formal for an envelope.
var (
	english = sync.OnceValue(func() directory {
		return newDirectory(language.English, display.English, map[string]string{
			"CZ": "Czechia", "HK": "Hong Kong", "MK": "North Macedonia", "MO": "Macao",
			"SZ": "Eswatini", "TR": "Türkiye",
		})
	})
	german = sync.OnceValue(func() directory {
		return newDirectory(language.German, display.German, map[string]string{
			"CZ": "Tschechien", "HK": "Hongkong", "MK": "Nordmazedonien", "MO": "Macau",
			"SZ": "Eswatini", "TR": "Türkei",
		})
	})
)

func newDirectory(lang language.Tag, dictionary *display.Dictionary, current map[string]string) directory {
	d := directory{names: map[string]string{}, codes: slices.Sorted(maps.Keys(countries()))}
	for _, code := range d.codes {
		d.names[code] = dictionary.Regions().Name(language.MustParseRegion(code))
	}
	maps.Copy(d.names, current)

	collator := collate.New(lang)
	slices.SortStableFunc(d.codes, func(a, b string) int {
		return collator.CompareString(d.names[a], d.names[b])
	})
	return d
}

func directoryIn(lang string) directory {
	if lang == "de" {
		return german()
	}
	return english()
}

// Name returns a country's name: in German if lang is "de", else in English.
// An unknown code is returned as it is.
func Name(code, lang string) string {
	if name, ok := directoryIn(lang).names[code]; ok {
		return name
	}
	return code
}

// Codes returns the code of every country, sorted by [Name] as a dictionary does.
func Codes(lang string) []string {
	return slices.Clone(directoryIn(lang).codes)
}
