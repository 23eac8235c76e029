package listing

import (
	"cmp"

	"cloud.google.com/go/civil"

	"domicile/domain"
)

// releasedWidths has the facts and parts of an address that the first release exported. A further one needs no line here.
var releasedWidths = map[string]int{
	"number": narrow, "given_name": medium, "family_name": medium, "email": wide, "department": medium, "payroll_group": narrow,
	"street": wide, "extra": medium, "postal_code": narrow, "city": medium, "region": narrow, "country": narrow,
}

// facts has a column for each fact about a person, under the importer's names.
func facts[Row any](all []domain.Fact, of func(Row) domain.Details) (columns []Column[Row]) {
	for _, fact := range all {
		value := func(row Row) string { return fact.Of(of(row)) }
		c := declared("", fact.Name, value)
		if fact.IsDate() {
			c = date(fact.Name, func(row Row) civil.Date {
				day, _ := civil.ParseDate(value(row)) // zero without a value
				return day
			})
			c.Added = true
		}
		columns = append(columns, c)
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

// contact has a column for each contact detail, under the importer's names after a prefix.
func contact[Row any](prefix string, of func(Row) domain.Particulars) (columns []Column[Row]) {
	for _, fact := range domain.ContactFacts() {
		columns = append(columns, declared(prefix, fact.Name, func(row Row) string { return fact.Of(domain.Details{Particulars: of(row)}) }))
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
