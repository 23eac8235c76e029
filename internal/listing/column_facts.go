package listing

import (
	"cmp"

	"domicile/domain"
)

// releasedWidths has the facts and parts of an address that the first release exported. A further one needs no line here.
var releasedWidths = map[string]int{
	"number": narrow, "given_name": medium, "family_name": medium, "email": wide, "department": medium, "payroll_group": narrow,
	"street": wide, "extra": medium, "postal_code": narrow, "city": medium, "region": narrow, "country": narrow,
}

// facts has a column for each fact about a person, under the importer's names.
func facts[Row any](of func(Row) domain.Details) (columns []Column[Row]) {
	for _, fact := range domain.PersonFacts() {
		columns = append(columns, declared("", fact.Name, func(row Row) string { return fact.Of(of(row)) }))
	}
	return columns
}

// address has a column for each part of an address, under the importer's names after a prefix.
func address[Row any](prefix string, of func(Row) domain.Address) (columns []Column[Row]) {
	for _, part := range domain.AddressParts() {
		columns = append(columns, declared(prefix, part.Name, func(row Row) string { return part.Of(of(row)) }))
	}
	return columns
}

func declared[Row any](prefix, name string, of func(Row) string) Column[Row] {
	width, released := releasedWidths[name]
	c := text(prefix+name, cmp.Or(width, medium), of)
	c.Added = !released
	return c
}

// addedLast moves the added columns to the end, and counts the others.
func addedLast[Row any](columns []Column[Row]) (ordered []Column[Row], released int) {
	var added []Column[Row]
	for _, c := range columns {
		if c.Added {
			added = append(added, c)
		} else {
			ordered = append(ordered, c)
		}
	}
	return append(ordered, added...), len(ordered)
}
