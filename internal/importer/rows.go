package importer

import (
	"cmp"
	"regexp"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/sheet"
)

// row reads a row's values, and notes what is wrong with them whatever the register holds.
func (f *File) row(source sheet.Row, calendar *calendar, answers Answers) *Row {
	r := &Row{entry: entry{Number: source.Number}, choice: answers.Choices[source.Number]}
	switch {
	case source.Fit == sheet.TooLong:
		r.note(domain.Problem{Code: codeTooManyCells})
	case f.isTotals(source):
		r.note(domain.Problem{Code: codeTotals})
	case source.Fit == sheet.TooShort:
		r.note(domain.Problem{Code: codeTooFewCells, Warning: true})
	}
	r.unread = r.refused()
	if r.unread = r.skipUnmeant(f, source, answers) || r.unread; !r.unread {
		r.read(cells{file: f, source: source, row: r}, calendar, answers)
	}
	return r
}

var totalsLabel = regexp.MustCompile(`(?i)^((grand |sub)?total|count|(gesamt|zwischen)?summe|gesamt|insgesamt|anzahl|(gesamt)?ergebnis)(:.*| \d.*)?$`)

// isTotals tells a row that sums up the list, which would otherwise pass for a person without an address.
func (f *File) isTotals(r sheet.Row) bool {
	first := r.Cells[slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })]
	return f.cell(r, street) == "" && f.cell(r, email) == "" && totalsLabel.MatchString(first)
}

func (r *Row) read(c cells, calendar *calendar, answers Answers) {
	v := &r.Values
	name := c.name()
	v.Name = name.Name
	for _, fact := range c.file.facts {
		fact.Set(&v.Details, c.fact(fact, calendar))
	}
	v.Particulars.Salutation, v.Particulars.Title = cmp.Or(v.Particulars.Salutation, name.salutation), cmp.Or(v.Particulars.Title, name.title)
	if text := c.file.cell(c.source, status); text != "" && saysInactive(text) {
		r.inactive = text
	}
	v.HiredOn, r.place = calendar.read(c, hiredOn), c.place(answers.Country)
	v.Since, v.LeftOn = calendar.read(c, since), calendar.read(c, leftOn)
	if day := calendar.read(c, rehiredOn); day.After(v.HiredOn) {
		v.HiredOn, r.rehired = day, true
	}
	v.Address = r.place.in(answers.Country)
	v.Postal = c.postalAddress(calendar, cmp.Or(v.Address.Country, answers.Country), v.Address)
	if r.place.Street == "" && c.text(poBox) != "" { // the other parts were the box's
		r.place, v.Address, v.Since = place{}, domain.Address{}, civil.Date{}
	}
	v.Protected = c.protected()

	own, ok := changeOf(c.text(changeField))
	if !ok && r.choice.Change == "" {
		c.fail(changeField, codeOtherChange, c.text(changeField))
	}
	r.change = cmp.Or(r.choice.Change, own, answers.Changes)
}

// dropEarlierLastDay forgets the last day that a rehired person's row still has, unless the register has yet to learn of it.
func (r *Row) dropEarlierLastDay() {
	if !r.rehired || !r.Values.LeftOn.Before(r.Values.HiredOn) {
		return
	}
	if r.person == nil || !slices.ContainsFunc(r.past.record.Employments(), func(e domain.Employment) bool {
		return e.LeftOn.IsZero() && !e.HiredOn.After(r.Values.LeftOn)
	}) {
		r.Values.LeftOn = civil.Date{}
	}
}

// Cells returns a row as the file has it.
func (f *File) Cells(r *Row) []string { return f.Rows[f.index(r.Number)].Cells }

func (f *File) index(number int) int {
	i, _ := slices.BinarySearchFunc(f.Rows, number, func(r sheet.Row, number int) int { return cmp.Compare(r.Number, number) })
	return i
}
