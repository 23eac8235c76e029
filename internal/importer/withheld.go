package importer

import (
	"slices"

	"domicile/domain"
)

const codeWithheld = "import.address_withheld"

// withoutAddresses is for a person whose addresses the user may not see. Even "unchanged" would confirm the row's.
func (a *amendment) withoutAddresses() {
	if a.place != (place{}) || a.Values.Postal != (domain.PostalAddress{}) {
		a.note(domain.Problem{Code: codeWithheld, Warning: true, Hint: a.past.Number})
	}
	a.details()
	a.employment()
}

// showsProtected reports whether the preview sets a protected address beside the row's.
func (r *Row) showsProtected() bool {
	return r.past != nil && r.past.record.Protected() && (r.person == nil || slices.ContainsFunc(r.Differences, func(d *Difference) bool {
		return d.Of == OfAddress || d.Of == OfPostalAddress
	}))
}
