package importer

import (
	"cmp"
	"strings"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/internal/platform/search"
)

// layouts stand for the usual ways to write a postcode. They are tried where the country is not known yet, or does not fit.
var layouts = []string{"DE", "AT", "US", "GB", "NL", "CA", "AU"}

// splitIn tries the country's layout, and then the others. What only another country's explains is unsure.
func splitIn(code, text string, split func(country.Rules, string) (country.Parts, bool)) (p country.Parts, sure bool) {
	if p, sure = split(country.Of(code), text); sure || !hasDigit(text) {
		return p, sure
	}
	for _, layout := range layouts {
		if other, fits := split(country.Of(layout), text); fits {
			_, named := country.OfPostcode(other.PostalCode)
			return other, code == "" || named
		}
	}
	return p, false
}

// combined is an address whose cells may each hold several parts.
type combined struct {
	domain.Address        // its street and extra may have several lines
	usual          string // the country, if the row names none
	unsure         bool
}

// cityColumns says how a file keeps the city.
type cityColumns int

const (
	cityInItsOwn cityColumns = iota
	cityInStreet
	cityInLines // numbered lines, of which the last that is filled has the city
)

func (a *combined) takeApart(city cityColumns) {
	switch {
	case a.City == "" && someLetters.MatchString(a.PostalCode):
		a.splitCity(&a.PostalCode)
	case a.PostalCode == "" && hasDigit(a.City):
		a.splitCity(&a.City)
	case a.Region == "" && strings.Contains(a.City, ","):
		if p, _ := country.Of(a.country()).SplitCity(a.City); p.Region != "" {
			a.take(p)
		}
	}
	if a.Street != "" && (a.City == "" || strings.Contains(a.Street[1:], a.City)) {
		a.splitStreet(city)
	}
	if a.Country == "" {
		a.Country, _ = country.OfPostcode(a.PostalCode)
	}
}

func (a *combined) country() string { return cmp.Or(a.Country, a.usual) }

func (a *combined) take(p country.Parts) {
	a.City, a.PostalCode, a.Region = p.City, cmp.Or(a.PostalCode, strings.ToUpper(p.PostalCode)), cmp.Or(a.Region, p.Region)
}

func (a *combined) splitCity(cell *string) {
	if p, sure := splitIn(a.country(), *cell, country.Rules.SplitCity); p.PostalCode != "" {
		*cell, a.unsure = "", !sure
		a.take(p)
	}
}

func (a *combined) splitStreet(city cityColumns) {
	p, code, sure := a.split(a.Street)
	if a.City != "" { // the street only repeats the other columns
		if sure && search.Fold(p.City) == search.Fold(a.City) {
			a.Street, a.Country = p.Street, cmp.Or(a.Country, code)
			a.take(p)
		}
		return
	}
	if !sure && a.Extra != "" && city != cityInItsOwn {
		if lines, named, fits := a.split(a.Street + "\n" + a.Extra); fits || city == cityInLines && lines.City != "" {
			p, code, sure, a.Extra = lines, named, fits || a.PostalCode != "" && !hasDigit(lines.City), ""
		}
	}
	if sure || p.City != "" && city != cityInItsOwn {
		a.Street, a.Country, a.unsure = p.Street, cmp.Or(a.Country, code), !sure
		a.take(p)
	}
}

func (a *combined) split(text string) (p country.Parts, code string, sure bool) {
	text, code = country.CutCountry(text, a.country())
	in := cmp.Or(a.Country, code, a.usual)
	p, sure = splitIn(in, text, country.Rules.Split)
	if first, rest, _ := strings.Cut(text, ","); !sure && rest != "" && cityLineLook.MatchString(first) { // "24103 Kiel, Holm 8"
		if turned, fits := splitIn(in, strings.TrimSpace(rest)+", "+first, country.Rules.Split); fits && hasDigit(rest) {
			return turned, code, true
		}
	}
	return p, code, sure
}

// breakLines leaves the street its first line, and gives the others to the extra line.
func (a *combined) breakLines() {
	first, below, broken := strings.Cut(a.Street, "\n")
	if !broken && !strings.Contains(a.Extra, "\n") {
		return
	}
	var extras []string
	for line := range strings.Lines(below + "\n" + a.Extra) {
		if line = strings.TrimSpace(line); broken {
			line = strings.Trim(line, " ,")
		}
		if line != "" {
			extras = append(extras, line)
		}
	}
	if a.Extra = strings.Join(extras, ", "); broken {
		a.Street = strings.TrimRight(first, " ,")
	}
}

// Split is an example of a cell that holds several things.
type Split struct {
	Column, Text string
	Parts        []Part
}

// Part is one of the things in a cell.
type Part struct {
	Field Field
	Value string
}

// Splits returns the first name and the first address near the top of the file that are taken apart.
func (f *File) Splits(usualCountry string) (splits []Split) {
	var name, address bool
	for _, source := range f.Rows[:min(len(f.Rows), sampleValues)] {
		c, plain := cells{file: f, source: source, row: &Row{}}, cells{file: f, source: source, row: &Row{}, asWritten: true}
		show := func(from Field, parts ...Part) bool {
			splits = append(splits, Split{f.heading(from), f.cell(source, from), parts})
			return true
		}
		if n := c.name(); !name && f.has(wholeName) && n.title+n.salutation != "" {
			name = show(wholeName, Part{salutation, n.salutation}, Part{title, n.title}, Part{givenName, n.Given}, Part{familyName, n.Family})
		}
		p, written := c.place(usualCountry), plain.place(usualCountry)
		parts := []Part{{postalCode, p.in(usualCountry).PostalCode}, {city, p.City}, {region, p.Region}}
		switch {
		case address:
		case p.Street != written.Street:
			address = show(street, append([]Part{{street, p.Street}}, parts...)...)
		case p.City != written.City && written.City != "":
			address = show(city, parts...)
		case p.City != written.City && p.PostalCode != written.PostalCode && written.PostalCode != "":
			address = show(postalCode, parts...)
		}
	}
	return splits
}
