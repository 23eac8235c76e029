package importer

import (
	"cmp"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/internal/platform/search"
)

// place is an address as a row has it: perhaps without a country, which decides where the house number goes.
type place struct {
	domain.Address
	house string
}

// place is zero if the row has no more of an address than a country.
func (c cells) place() place {
	first, below, broken := strings.Cut(c.text(street), "\n")
	var extras []string
	for line := range strings.Lines(below + "\n" + c.text(extra)) {
		if line = strings.TrimSpace(line); broken {
			line = strings.Trim(line, " ,")
		}
		if line != "" {
			extras = append(extras, line)
		}
	}
	if broken {
		first = strings.TrimRight(first, " ,")
	}
	var p place
	for _, part := range addressParts {
		switch f, value := Field(part.Name), part.In(&p.Address); f {
		case street:
			*value = first
		case extra:
			*value = strings.Join(extras, ", ")
		case postalCode:
			*value = strings.ToUpper(c.code(f))
		case countryField: // alone, it is no address
		default:
			*value = c.text(f)
		}
	}
	p.house = c.code(houseNumber)
	if p.Street == "" && p.house != "" {
		c.fail(street, "street.missing", "")
	}
	if p.Address == (domain.Address{}) {
		return place{}
	}
	if typed := c.text(countryField); typed != "" {
		code, known := country.Find(typed)
		if p.Country = cmp.Or(code, typed); !known {
			c.fail(countryField, "country.unknown", typed)
		}
	}
	return p
}

// in returns the address as a new one, which inherits nothing.
func (p place) in(defaultCountry string) domain.Address {
	a := p.Address
	if a != (domain.Address{}) {
		a.Country = cmp.Or(a.Country, defaultCountry)
	}
	a.PostalCode = country.Of(a.Country).TidyPostcode(a.PostalCode)
	if a.Street != "" {
		a.Street = country.Of(a.Country).JoinStreet(a.Street, p.house)
	}
	return a
}

// over returns an address as the place would correct it. A column that the file does
// not have keeps its value, and so does a postcode whose zeros a spreadsheet has eaten.
func (p place) over(old domain.Address, file *File) domain.Address {
	a := p.in(old.Country)
	for _, part := range addressParts {
		if typed, stored := part.In(&a), *part.In(&old); *typed == "" && !file.has(Field(part.Name)) || visible(*typed) == visible(stored) {
			*typed = stored
		}
	}
	if samePostcode(a, old) {
		a.PostalCode = old.PostalCode
	}
	return a
}

// samePostcode reports whether a row has the stored postcode, but tidied or without its zeros.
func samePostcode(row, stored domain.Address) bool {
	return row.PostalCode != "" &&
		(row.PostalCode == strings.TrimLeft(stored.PostalCode, "0") || row.PostalCode == country.Of(stored.Country).TidyPostcode(stored.PostalCode))
}

// alike reports whether two addresses differ in no more than case, accents and punctuation between words.
func alike(a, b domain.Address) bool {
	spelling := func(a domain.Address) [4]string {
		// Punctuation between digits counts: 1-3 is not 13.
		digits := strings.Join(strings.FieldsFunc(a.Street+" "+a.Extra, func(r rune) bool { return r < '0' || r > '9' }), " ")
		return [4]string{search.Fold(a.Street + a.Extra), digits, search.Fold(a.City), a.Country}
	}
	return spelling(a) == spelling(b)
}
