package listing

import (
	"cloud.google.com/go/civil"

	"domicile/domain"
)

// postalColumns have the postal address of the row's day, under the importer's names.
func postalColumns() []Column[entry] {
	columns := append(address("postal_", func(e entry) domain.Address { return e.Postal.Address }),
		date("postal_from", func(e entry) civil.Date { return e.Postal.From }),
		date("postal_until", func(e entry) civil.Date { return e.Postal.Until }))
	for i := range columns {
		columns[i].Added = true
	}
	return columns
}
