package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/internal/platform/search"
)

// place is an address as a row has it: perhaps without a country, which decides where the house number goes.
type place struct {
	domain.Address
	house  string
	unsure bool // of how it was split
}

// houseAsDate is what a spreadsheet makes of a house number such as 1-3 or 4 a.
var houseAsDate = regexp.MustCompile(`(?i)^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d)\b|^0?[.,]\d{4}|` +
	`^(\d\d?[-. ]+)?(jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])([-. ]+\d+)?$`)

// unbrokenAddress is a whole one in which nothing says where the street ends and the city begins.
var unbrokenAddress = regexp.MustCompile(`^\d.* \pL{2,3} \d{4,5}(-\d{4})?$|^\d.* [A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d]$`)

// place is zero if the row has no more of an address than a country. The usual country is for reading it, and is not filled in.
func (c cells) place(usual string) place {
	if kind := c.text(addressKind); saysWork(kind) {
		c.row.note(domain.Problem{Field: string(addressKind), Code: codeWorkAddress, Warning: true, Value: kind})
		return place{}
	}
	a := combined{usual: usual, Address: domain.Address{
		Street: c.text(street), Extra: strings.Join(c.all(extra), "\n"), PostalCode: c.code(postalCode), City: c.text(city), Region: c.text(region),
	}}
	house, shire := c.house(), c.text(county)
	if a.Street == "" && house != "" {
		c.fail(street, "street.missing", "")
	}
	if a.Address == (domain.Address{}) {
		return place{}
	}
	if typed := c.text(countryField); typed != "" {
		code, known := country.Find(typed)
		if a.Country = cmp.Or(code, typed); !known {
			c.fail(countryField, "country.unknown", typed)
		}
	}
	if shire != "" && (!c.file.has(region) || country.Of(a.country()).HasCounties()) {
		a.Region = shire
	}
	if !c.asWritten {
		a.takeApart(c.file.cityColumns())
		if a.City == "" && !c.file.has(city) && unbrokenAddress.MatchString(a.Street) {
			c.row.note(domain.Problem{Field: string(street), Code: codeUnbroken, Warning: true, Value: a.Street})
		}
	}
	a.breakLines()
	a.PostalCode = strings.ToUpper(a.PostalCode)
	return place{a.Address, house, a.unsure}
}

// house joins a letter to its number, and keeps a word or a second number apart.
func (c cells) house() string {
	house, addition := c.code(houseNumber), c.code(houseSuffix)
	if houseAsDate.MatchString(house) {
		c.fail(houseNumber, codeHouseAsDate, house)
	}
	if house != "" && len(addition) > 1 && !strings.ContainsAny(addition[:1], "-/") || hasDigit(addition[:min(len(addition), 1)]) {
		addition = " " + addition
	}
	return house + addition
}

func (f *File) cityColumns() cityColumns {
	first, hasLines := f.columns[extra]
	switch {
	case f.has(city):
		return cityInItsOwn
	case hasLines && slices.Contains(f.fields[first+1:], extra):
		return cityInLines
	}
	return cityInStreet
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
