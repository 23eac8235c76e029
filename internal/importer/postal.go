package importer

import (
	"cmp"
	"slices"
	"strings"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/internal/platform/search"
)

// A postal address has the columns of an address after a prefix, and two for its days. Like a further fact, it never stops an import.
const (
	postalPrefix       = "postal_"
	postalStreet Field = "postal_street"
	postalFrom   Field = "postal_from"
	postalUntil  Field = "postal_until"
)

var postalFields = func() (all []Field) {
	for _, part := range addressParts {
		all = append(all, Field(postalPrefix+part.Name))
	}
	return append(all, postalFrom, postalUntil)
}()

// postalAddress is zero if the row has no more of one than a country. If a cell is at fault, all of it is left out.
func (c cells) postalAddress(calendar *calendar, defaultCountry string, beside domain.Address) domain.PostalAddress {
	box := c.box()
	if box == "" && !slices.ContainsFunc(postalFields, func(f Field) bool { return f != postalPrefix+countryField && c.file.cell(c.source, f) != "" }) {
		return domain.PostalAddress{}
	}
	before := len(c.row.Problems)
	var typed domain.Address
	for _, part := range addressParts {
		if f := Field(postalPrefix + part.Name); f == postalPrefix+postalCode {
			*part.In(&typed) = c.code(f)
		} else {
			*part.In(&typed) = c.text(f)
		}
	}
	if typed.Street == "" && box != "" {
		typed.Street, typed.City, typed.Region = box, cmp.Or(typed.City, beside.City), cmp.Or(typed.Region, beside.Region)
		if beside.Street == "" { // a street's postcode is seldom the box's
			typed.PostalCode = cmp.Or(typed.PostalCode, beside.PostalCode)
		}
	}
	if code, known := country.Find(typed.Country); known || typed.Country == "" {
		whole := combined{Address: typed, usual: defaultCountry}
		whole.Country = code
		whole.takeApart(cityInItsOwn) // so only where it is sure
		whole.breakLines()
		typed = whole.Address
	}
	from, until := calendar.read(c, postalFrom), calendar.read(c, postalUntil)
	var a domain.PostalAddress
	if typed != (domain.Address{Country: typed.Country}) || !from.IsZero() || !until.IsZero() { // a database writes NULL
		var problems []domain.Problem
		typed.Country = cmp.Or(typed.Country, defaultCountry)
		a, problems = commands.CheckPostalAddress(commands.Address(typed), iso(from), iso(until), calendar.today)
		for _, p := range problems {
			p.Field = postalPrefix + p.Field
			c.row.note(p)
		}
	}
	if noted := c.row.Problems[before:]; slices.ContainsFunc(noted, func(p domain.Problem) bool { return !p.Warning }) {
		c.row.Problems = c.row.Problems[:before]
		c.row.leavePostalAddressOut(slices.Clone(noted))
		return domain.PostalAddress{}
	}
	return a
}

// box words a bare number as its heading does.
func (c cells) box() string {
	switch text := c.code(poBox); {
	case text == "" || someLetters.MatchString(text):
		return text
	case strings.Contains(search.Fold(c.file.heading(poBox)), "postfach"):
		return "Postfach " + text
	default:
		return "PO Box " + text
	}
}

func (r *Row) leavePostalAddressOut(why []domain.Problem) {
	for _, p := range why {
		p.Warning, p.Offer = true, domain.Offer{}
		r.note(p)
	}
	r.note(domain.Problem{Field: string(postalStreet), Code: codePostalLeftOut, Warning: true})
}

func setPostalAddress(target commands.Target, a domain.PostalAddress) commands.Command {
	return commands.SetPostalAddress{Target: target, Address: commands.Address(a.Address), On: iso(a.From), Until: iso(a.Until), FromFile: true}
}

// postalText stands for an address among the values that a person has had.
func postalText(a domain.Address) string {
	return strings.Join([]string{a.Street, a.Extra, a.PostalCode, a.City}, "|")
}
