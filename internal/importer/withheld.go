package importer

import (
	"slices"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/platform/search"
)

const (
	codeWithheld          = "import.address_withheld"
	codeProtectionUnclear = "import.protection_unclear"
)

func (c cells) protected() bool {
	text := c.text(protected)
	switch search.Fold(text) {
	case "true", "wahr", "yes", "ja", "y", "j", "x", "1":
		return true
	case "", "false", "falsch", "no", "nein", "n", "0":
	default:
		c.row.note(domain.Problem{Field: string(protected), Code: codeProtectionUnclear, Warning: true, Value: text})
	}
	return false
}

// protection is never lifted by a file, which may be older than the threat.
func (a *amendment) protection() {
	if !a.Values.Protected || a.record.Protected() {
		return
	}
	d := a.differ(Subject(protected), "", onlyLeave)
	d.New.Protected = true
	a.take(d, Added, commands.Protect{Target: a.target})
}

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
