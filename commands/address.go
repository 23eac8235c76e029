package commands

import (
	"strings"

	"domicile/domain"
	"domicile/internal/platform/country"
)

// Address is an address as typed. Country may be a code, or an English or German name.
type Address struct {
	Street     string `json:"street"`
	Extra      string `json:"extra,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
	City       string `json:"city"`
	Region     string `json:"region,omitempty"`
	Country    string `json:"country"`
}

// blank ignores the country, which forms propose and files default.
func (a Address) blank() bool {
	return clean(a.Street+a.Extra+a.PostalCode+a.City+a.Region) == ""
}

func (in *input) address(typed Address) domain.Address {
	a := domain.Address{
		Country:    in.country(typed.Country),
		Street:     in.required("street", typed.Street, maxText),
		Extra:      in.text("extra", typed.Extra, maxText),
		PostalCode: strings.ToUpper(in.text("postal_code", typed.PostalCode, maxPostalCode)),
		City:       in.required("city", typed.City, maxText),
		Region:     in.text("region", typed.Region, maxText),
	}
	in.warn(a.Doubts())
	return a
}

// CheckAddressPart says what every command would find wrong with a text as one part of an address, such as "city".
// It is for whoever puts the text into many addresses, and names the field in which it was typed.
func CheckAddressPart(part, field, typed string) []domain.Problem {
	var in input
	if part == "postal_code" {
		in.text(field, typed, maxPostalCode)
	} else {
		in.text(field, typed, maxText)
	}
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
