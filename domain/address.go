package domain

import "domicile/internal/country"

// Address is a postal address. Text is trimmed and in NFC.
type Address struct {
	Street     string `json:"street"`
	Extra      string `json:"extra,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
	City       string `json:"city"`
	Region     string `json:"region,omitempty"`
	Country    string `json:"country"` // ISO 3166-1 alpha-2
}

// Lines lays the address out as its country's post expects it, without the country's name.
func (a Address) Lines() []string { return country.Of(a.Country).Lines(a.parts()) }

// Doubts returns warnings about a postcode or region that is missing or does not fit the country.
// They are never errors, because reference data is never complete.
func (a Address) Doubts() []Problem {
	var problems []Problem
	for _, d := range country.Of(a.Country).Doubts(a.parts()) {
		problems = append(problems, Problem{Field: string(d.Field), Code: d.Code, Warning: true, Value: d.Value, Hint: d.Hint})
	}
	return problems
}

func (a Address) parts() country.Parts {
	return country.Parts{Street: a.Street, Extra: a.Extra, PostalCode: a.PostalCode, City: a.City, Region: a.Region}
}
