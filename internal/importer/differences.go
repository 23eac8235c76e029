package importer

import (
	"slices"
	"strings"

	"domicile/domain"
)

// warnOfDifferences names the columns in which a known person's row is not what the register says today.
// An empty cell says nothing.
func (r *row) warnOfDifferences(file *File) {
	var headings []string
	compare := func(f field, typed string, stored ...string) {
		same := func(s string) bool { return visible(s) == visible(typed) }
		if typed != "" && !slices.ContainsFunc(stored, same) {
			add(&headings, file.heading(f))
		}
	}
	typed, details, address := r.register, r.person.details, r.person.address
	var hired, left []string
	for _, e := range r.person.employments {
		hired, left = append(hired, e.HiredOn.String()), append(left, e.LeftOn.String())
	}

	compare(number, r.traits.number, caseless(details.Number))
	compare(givenName, typed.GivenName, details.Name.Given)
	compare(familyName, typed.FamilyName, details.Name.Family)
	compare(email, r.traits.email, caseless(details.Email))
	compare(department, typed.Department, details.Assignment.Department)
	compare(payrollGroup, typed.PayrollGroup, details.Assignment.PayrollGroup)
	compare(hiredOn, typed.HiredOn, hired...)
	compare(leftOn, r.leftOn, left...)
	compare(street, typed.Address.Street, address.Street)
	compare(extra, typed.Address.Extra, address.Extra)
	compare(postalCode, strings.ToUpper(typed.Address.PostalCode), address.PostalCode)
	compare(city, typed.Address.City, address.City)
	compare(region, typed.Address.Region, address.Region)
	compare(countryField, typed.Address.Country, address.Country)
	compare(since, typed.Since, r.person.since.String())

	if len(headings) > 0 {
		r.note(domain.Problem{Code: codeDiffers, Warning: true, Value: strings.Join(headings, ", "), Hint: details.Number})
	}
}
