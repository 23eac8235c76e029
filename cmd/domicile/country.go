package main

import (
	"fmt"

	"domicile/internal/platform/country"
)

// countryCode is a flag that takes a country's code or name, and holds its code.
type countryCode string

func (c *countryCode) UnmarshalText(text []byte) error {
	code, ok := country.Find(string(text))
	if !ok && len(text) > 0 {
		return fmt.Errorf("%q is not a country: use a code such as DE", text)
	}
	*c = countryCode(code)
	return nil
}
