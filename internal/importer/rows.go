package importer

import (
	"cmp"
	"regexp"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/sheet"
)

// rows reads each row's values, and notes what is wrong with them whatever the register holds.
func (f *File) rows(answers Answers, today civil.Date) []*Row {
	calendar := newCalendar(f, answers.DateOrder, today)
	rows := make([]*Row, len(f.Rows))
	for i, source := range f.Rows {
		r := &Row{Number: source.Number, choice: answers.Choices[source.Number]}
		switch {
		case source.Fit == sheet.TooLong:
			r.note(domain.Problem{Code: codeTooManyCells})
		case f.isTotals(source):
			r.note(domain.Problem{Code: codeTotals})
		case source.Fit == sheet.TooShort:
			r.note(domain.Problem{Code: codeTooFewCells, Warning: true})
		}
		if r.unread = r.refused(); !r.unread {
			r.read(cells{f, source, r}, calendar, answers)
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

func (r *Row) read(c cells, calendar *calendar, answers Answers) {
	v := &r.Values
	v.Name, v.Number, v.Email = c.name(), c.code(number), c.text(email)
	v.Assignment = domain.Assignment{Department: c.text(department), PayrollGroup: c.text(payrollGroup)}
	v.HiredOn, r.place = calendar.read(c, hiredOn), c.place()
	v.Since, v.LeftOn = calendar.read(c, since), calendar.read(c, leftOn)
	v.Address = r.place.in(answers.Country)
	r.traits = traitsOf(*v)

	own, ok := changeOf(c.text(changeField))
	if !ok && r.choice.Change == "" {
		c.fail(changeField, codeOtherChange, c.text(changeField))
	}
	r.change = cmp.Or(r.choice.Change, own, answers.Changes)
}
