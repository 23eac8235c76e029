package domain

import (
	"slices"

	"domicile/internal/platform/country"
)

// Address is a postal address. Text is trimmed and in NFC.
type Address struct {
	Street     string `json:"street"`
	Extra      string `json:"extra,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
	City       string `json:"city"`
	Region     string `json:"region,omitempty"`
	Country    string `json:"country"` // ISO 3166-1 alpha-2
}

// addressParts declares the parts of an address. Whatever reads, writes or compares addresses part by part ranges over it.
var addressParts = []AddressPart{
	{Name: "street", Required: true, In: func(a *Address) *string { return &a.Street }},
	{Name: "extra", In: func(a *Address) *string { return &a.Extra }},
	{Name: "postal_code", In: func(a *Address) *string { return &a.PostalCode }},
	{Name: "city", Required: true, In: func(a *Address) *string { return &a.City }},
	{Name: "region", In: func(a *Address) *string { return &a.Region }},
	{Name: "country", Required: true, In: func(a *Address) *string { return &a.Country }},
}

// AddressPart is one part of an address.
type AddressPart struct {
	Name     string // in events, forms, tables, files and the API
	Required bool
	In       func(*Address) *string // points to the value, for reading or writing
}

// AddressParts returns them all, with the country last.
func AddressParts() []AddressPart { return slices.Clone(addressParts) }

// Of returns the part's value.
func (p AddressPart) Of(a Address) string { return *p.In(&a) }

// Amended changes in a what somebody changed between from and to, and nothing else.
// The street's name and the house number count apart.
func (a Address) Amended(from, to Address) Address {
	line := country.AmendStreet(a.Street, from.Street, to.Street)
	a = amended(a, from, to)
	a.Street = line
	return a
}

// Lines lays the address out as its country's post expects it, without the country's name.
func (a Address) Lines() []string { return country.Of(a.Country).Lines(a.postal()) }

// Doubts returns warnings about a postcode or region that is missing or does not fit the country.
// They are never errors, because reference data is never complete.
func (a Address) Doubts() []Problem { return warnings(country.Of(a.Country).Doubts(a.postal())) }

// Contradictions returns a warning if the postcode lies outside the state or province.
// Unlike [Address.Doubts], it stops only a sender that can ask its user.
func (a Address) Contradictions() []Problem {
	return warnings(country.Of(a.Country).Contradictions(a.postal()))
}

func warnings(doubts []country.Doubt) (problems []Problem) {
	for _, d := range doubts {
		problems = append(problems, Problem{Field: string(d.Field), Code: d.Code, Warning: true, Value: d.Value, Hint: d.Hint})
	}
	return problems
}

func (a Address) postal() country.Parts {
	return country.Parts{Street: a.Street, Extra: a.Extra, PostalCode: a.PostalCode, City: a.City, Region: a.Region}
}
