package commands

import (
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/country"
)

// Address is an address as typed. Country may be a code, or an English or German name.
type Address struct {
	Street     string `json:"street"`
	Extra      string `json:"extra,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
	City       string `json:"city"` // empty where a country has none; optional, it would change type in generated clients
	Region     string `json:"region,omitempty"`
	Country    string `json:"country"`
}

// blank ignores the country, which forms propose and files default.
func (a Address) blank() bool {
	a.Country = ""
	return !slices.ContainsFunc(domain.AddressParts(), func(p domain.AddressPart) bool { return clean(p.Of(domain.Address(a))) != "" })
}

// address reads the country first, as forms ask for it.
func (in *input) address(typed Address) domain.Address {
	a := domain.Address(typed)
	a.Country = in.country(a.Country)
	rules := country.Of(a.Country)
	for _, part := range domain.AddressParts() {
		switch value := part.In(&a); {
		case value == &a.Country:
		case part.Required && (value != &a.City || rules.Expects(country.City)): // Singapore needs none
			*value = in.required(part.Name, *value, maxOfPart(part.Name))
		default:
			*value = in.text(part.Name, *value, maxOfPart(part.Name))
		}
	}
	a.PostalCode = rules.TidyPostcode(a.PostalCode)
	in.warn(a.Doubts())
	in.notice(a.Contradictions())
	in.addresses = append(in.addresses, a)
	return a
}

// over keeps a stored postcode that was only typed again: tidying it would record a change that nobody made.
func (a Address) over(stored, parsed domain.Address) domain.Address {
	if parsed.Country == stored.Country && strings.EqualFold(clean(a.PostalCode), stored.PostalCode) {
		parsed.PostalCode = stored.PostalCode
	}
	return parsed
}

func maxOfPart(name string) int {
	if name == "postal_code" {
		return maxPostalCode
	}
	return maxText
}

// CheckAddressPart says what every command would find wrong with a text as one part of an address, such as "city".
// It is for whoever puts the text into many addresses, and names the field in which it was typed.
func CheckAddressPart(part, field, typed string) []domain.Problem {
	var in input
	in.text(field, typed, maxOfPart(part))
	return in.problems
}

func (in *input) country(typed string) string {
	text := in.required("country", typed, maxText)
	code, ok := country.Find(text)
	if !ok {
		in.fail(domain.Problem{Field: "country", Code: "country.unknown", Value: text})
	}
	return code
}
