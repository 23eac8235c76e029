package importer

import (
	"errors"
	"regexp"
	"strconv"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/dates"
	"domicile/internal/sheet"
)

// serialDate is a spreadsheet's count of days. CSV does not say from which of two first days it counts.
var serialDate = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)

// calendar reads all dates of a file with one order of day and month.
type calendar struct {
	order    dates.Order
	provenBy int // the row that settled the order, or 0 if the user did
	today    civil.Date
}

// newCalendar takes the order from the user, or else from the first date that can be read only one way.
func newCalendar(f *File, chosen dates.Order, today civil.Date) *calendar {
	if chosen != dates.Unsettled {
		return &calendar{order: chosen, today: today}
	}
	for _, r := range f.table.Rows {
		for _, dated := range []field{hiredOn, leftOn, since} {
			if text := f.cell(r, dated); text != "" && r.Fit != sheet.TooLong {
				if order := dates.Settles(text); order != dates.Unsettled {
					return &calendar{order: order, provenBy: r.Number, today: today}
				}
			}
		}
	}
	return &calendar{today: today}
}

// read returns the date in ISO form. What is no date in any order is left for the command to refuse.
func (cal *calendar) read(c cells, f field) string {
	text := c.text(f)
	if text == "" {
		return ""
	}
	day, err := dates.Parse(text, cal.order, cal.today)
	switch {
	case err == nil:
		return day.String()
	case errors.Is(err, dates.ErrAmbiguous):
		c.fail(f, codeDateOrder, text)
	case serialDate.MatchString(text):
		c.fail(f, codeSerialDate, text)
	case dates.Settles(text) == dates.Unsettled:
	case cal.provenBy == 0:
		c.fail(f, codeOtherOrder, text)
	default:
		c.row.note(domain.Problem{Field: string(f), Code: codeMixedDates, Value: text, Hint: strconv.Itoa(cal.provenBy)})
	}
	return text
}
