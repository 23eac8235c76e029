// Package country knows the countries by code and name, and how each writes an
// address: its fields, their order and labels, its postcodes and regions.
//
// The rules come from Google's address metadata (see NOTICE.md). Such data is
// never complete, so the package has doubts about an address and refuses none.
package country

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A Field is one part of an address.
type Field string

// The fields of an address.
const (
	Street     Field = "street"
	Extra      Field = "extra" // c/o, flat, building
	PostalCode Field = "postal_code"
	City       Field = "city"
	Region     Field = "region"
)

// Parts is an address within its country.
type Parts struct{ Street, Extra, PostalCode, City, Region string }

// get returns a part without the space around it.
func (p Parts) get(f Field) string {
	var value string
	switch f {
	case Street:
		value = p.Street
	case Extra:
		value = p.Extra
	case PostalCode:
		value = p.PostalCode
	case City:
		value = p.City
	case Region:
		value = p.Region
	}
	return strings.TrimSpace(value)
}

// Rules says how one country writes addresses. Get it from [Of].
// It is safe for concurrent use.
type Rules struct {
	Code string // ISO 3166-1 alpha-2

	known    bool
	layout   layout
	required []Field
	labels   map[Field]string
	postcode *regexp.Regexp // nil where no pattern is known
	example  string
	regions  regions
}

// Of returns the rules of the country with the given alpha-2 code. An unknown
// or empty code gives a layout with every field, and no doubts.
func Of(code string) Rules {
	if r, ok := countries()[code]; ok {
		return r
	}
	return Rules{Code: code, layout: parseLayout("%A\n%Z %C\n%S"), required: []Field{Street, City}}
}

// Fields returns the fields of a form, in the country's order.
// City and Street are always among them, and Extra follows Street.
func (r Rules) Fields() []Field {
	var fields []Field
	for _, s := range slices.Concat(r.layout...) {
		fields = append(fields, s.field)
		if s.field == Street {
			fields = append(fields, Extra)
		}
	}
	return fields
}

// Label returns what the country calls a field, as one of [Labels].
func (r Rules) Label(f Field) string {
	if f == PostalCode {
		return cmp.Or(r.labels[f], "postcode")
	}
	return cmp.Or(r.labels[f], string(f))
}

// Labels returns every kind of label, each once.
func Labels() []string {
	return []string{
		"street", "extra",
		"postcode", "zip", "eircode", "pin",
		"city", "post_town", "suburb", "district",
		"region", "state", "province", "county", "prefecture", "island",
		"department", "parish", "oblast", "emirate", "area",
	}
}

// Expects reports whether the country's post requires a field.
func (r Rules) Expects(f Field) bool {
	return slices.Contains(r.required, f)
}

// Example returns one of the country's postcodes, or "" if none is known.
func (r Rules) Example() string {
	return r.example
}
