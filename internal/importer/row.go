package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/country"
	"domicile/internal/sheet"
)

// row is a row of the file in the words of the commands, and what the plan finds out about it.
type row struct {
	number   int
	unread   bool // it is no person, or its cells may be in the wrong columns
	register commands.RegisterPerson
	leftOn   string

	traits   traits
	person   *acquaintance // nil for somebody new
	problems []domain.Problem
}

// note keeps the first error of a field: the others follow from it.
func (r *row) note(p domain.Problem) {
	if !slices.ContainsFunc(r.problems, func(q domain.Problem) bool { return q.Field == p.Field && !q.Warning }) {
		r.problems = append(r.problems, p)
	}
}

func (r *row) refused() bool {
	return slices.ContainsFunc(r.problems, func(p domain.Problem) bool { return !p.Warning })
}

func (f *File) rows(options Options, today civil.Date) []*row {
	calendar := newCalendar(f, options.DateOrder, today)
	rows := make([]*row, len(f.table.Rows))
	for i, source := range f.table.Rows {
		r := &row{number: source.Number}
		switch {
		case source.Fit == sheet.TooLong:
			r.note(domain.Problem{Code: codeTooManyCells})
		case f.isTotals(source):
			r.note(domain.Problem{Code: codeTotals})
		case source.Fit == sheet.TooShort:
			r.note(domain.Problem{Code: codeTooFewCells, Warning: true})
		}
		if r.unread = r.refused(); !r.unread {
			r.read(cells{f, source, r}, calendar, options.Country)
		}
		rows[i] = r
	}
	return rows
}

var totalsLabel = regexp.MustCompile(`(?i)^((grand |sub)?total|count|(gesamt|zwischen)?summe|gesamt|insgesamt|anzahl|(gesamt)?ergebnis)(:.*| \d.*)?$`)

// isTotals tells a row that sums up the list, which would otherwise pass for a person without an address.
func (f *File) isTotals(r sheet.Row) bool {
	first := r.Cells[slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })]
	return f.cell(r, street) == "" && f.cell(r, email) == "" && totalsLabel.MatchString(first)
}

func (r *row) read(c cells, calendar *calendar, defaultCountry string) {
	name := c.name()
	r.register = commands.RegisterPerson{
		Number:       c.code(number),
		GivenName:    name.Given,
		FamilyName:   name.Family,
		Email:        c.text(email),
		Department:   c.text(department),
		PayrollGroup: c.text(payrollGroup),
		HiredOn:      calendar.read(c, hiredOn),
		Address:      c.address(defaultCountry),
		Since:        calendar.read(c, since),
	}
	r.leftOn = calendar.read(c, leftOn)
	r.traits = traitsOf(r.register)
}

// address is zero if the row has no more of one than a country.
func (c cells) address(defaultCountry string) commands.Address {
	first, below, _ := strings.Cut(c.text(street), "\n")
	var extras []string
	for line := range strings.Lines(below + "\n" + c.text(extra)) {
		if line = strings.Trim(line, " ,\n"); line != "" {
			extras = append(extras, line)
		}
	}
	a := commands.Address{
		Street: strings.TrimRight(first, " ,"), Extra: strings.Join(extras, ", "),
		PostalCode: c.code(postalCode), City: c.text(city), Region: c.text(region),
	}
	house := c.code(houseNumber)
	if a.Street == "" && house != "" {
		c.fail(street, "street.missing", "")
	}
	if a == (commands.Address{}) {
		return a
	}
	a.Country = cmp.Or(c.text(countryField), defaultCountry)
	if code, ok := country.Find(a.Country); ok {
		a.Country = code
	}
	if a.Street != "" {
		a.Street = country.Of(a.Country).JoinStreet(a.Street, house)
	}
	return a
}
