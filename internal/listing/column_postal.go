package listing

import (
	"cmp"

	"cloud.google.com/go/civil"

	"domicile/domain"
)

// postalOfTheDay is where post goes on the row's day.
func postalOfTheDay(e entry) domain.PostalAddress { return e.Postal }

// postalOnRecord falls back on a planned one, which a master file would otherwise lose on its way out.
func postalOnRecord(e entry) domain.PostalAddress { return cmp.Or(e.Postal, e.NextPostal) }

// postalColumns have a postal address under the importer's names.
func postalColumns(of func(entry) domain.PostalAddress) []Column[entry] {
	columns := append(address("postal_", func(e entry) domain.Address { return of(e).Address }),
		date("postal_from", func(e entry) civil.Date { return of(e).From }),
		date("postal_until", func(e entry) civil.Date { return of(e).Until }))
	for i := range columns {
		columns[i].Added = true
	}
	return columns
}
