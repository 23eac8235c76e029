package exporter

import (
	"domicile/internal/payroll"
	"domicile/projections"
)

// PayrollNumbers tells payroll which numbers the ids of people about to be erased stand for. It outlasts them, so it has no names.
func PayrollNumbers(people projections.Listing[payroll.Known]) List {
	return describe("payroll-numbers", false, people,
		text("number", narrow, func(k payroll.Known) string { return k.Number }),
		text("payroll_group", medium, func(k payroll.Known) string { return k.Group }),
		text("person_id", 36, func(k payroll.Known) string { return k.Person.String() }),
	)
}
