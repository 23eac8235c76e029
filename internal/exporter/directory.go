package exporter

import (
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/projections"
)

type entry = projections.Entry

// People is the employee list. It imports again to the same values.
func People(q projections.DirectoryQuery) List {
	return describe("people", narrowed(q), projections.AllEmployees(q), entryColumns()...)
}

// Addresses is the address list. It imports again to the same values.
func Addresses(q projections.DirectoryQuery) List {
	until := date("until", func(e entry) civil.Date { return e.Until })
	return describe("addresses", narrowed(q), projections.AllAddresses(q), append(entryColumns(), until)...)
}

// narrowed does not count leaving out the leavers, which the lists do unasked.
func narrowed(q projections.DirectoryQuery) bool {
	return q.Search != "" || q.Department != "" || q.Country != "" || q.Status == projections.Left
}

func entryColumns() []column[entry] {
	return slices.Concat(
		person(func(e entry) (string, domain.Name) { return e.Number, e.Name }),
		[]column[entry]{
			text("email", wide, func(e entry) string { return e.Email }),
			text("department", medium, func(e entry) string { return e.Assignment.Department }),
			text("payroll_group", narrow, func(e entry) string { return e.Assignment.PayrollGroup }),
			date("hired_on", func(e entry) civil.Date { return e.HiredOn }),
			date("left_on", func(e entry) civil.Date { return e.LeftOn }),
		},
		address("", func(e entry) domain.Address { return e.Address }),
		[]column[entry]{date("since", func(e entry) civil.Date { return e.Since })},
	)
}
