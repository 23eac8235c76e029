package importer

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/dates"
	"domicile/internal/platform/sheet"
)

var (
	// serialDate is a spreadsheet's count of days, which does not say from which of two first days it counts.
	serialDate = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)

	// noDay is how some databases write a date that they do not have.
	noDay = regexp.MustCompile(`^(0000-00-00|0?0[./]0?0[./]00(00)?|00000000)( 00:00:00)?$`)
)

// notYet are the last days with which SAP and Oracle say that there is none.
var notYet = []civil.Date{domain.Always().Last, {Year: 4712, Month: time.December, Day: 31}}

// calendar reads all dates of a file with one order of day and month.
type calendar struct {
	order    dates.Order
	provenBy int // the row that settled the order, or 0 if the user did
	toldIn   int // if the order is only the office's, the row that warns of that
	today    civil.Date
}

// newCalendar takes the order from the user, or else from the first date that can be read only one way, or else from the office.
func newCalendar(f *File, chosen, usual dates.Order, today civil.Date) *calendar {
	if chosen != dates.Unsettled {
		return &calendar{order: chosen, today: today}
	}
	further := []Field{rehiredOn, postalFrom, postalUntil}
	for _, fact := range f.facts {
		if fact.IsDate() {
			further = append(further, Field(fact.Name))
		}
	}
	fallback := &calendar{order: usual, today: today}
	// The further dates come second, so that a stray one among them cannot make an error of the others.
	for _, columns := range [][]Field{{hiredOn, leftOn, since}, further} {
		for _, r := range f.Rows {
			for _, dated := range columns {
				text := f.cell(r, dated)
				if text == "" || r.Fit == sheet.TooLong {
					continue
				}
				if order := dates.Settles(text); order != dates.Unsettled {
					return &calendar{order: order, provenBy: r.Number, today: today}
				}
				if usual != dates.Unsettled && fallback.toldIn == 0 && ambiguous(text, today) {
					fallback.toldIn = r.Number
				}
			}
		}
	}
	return fallback
}

func ambiguous(text string, today civil.Date) bool {
	_, err := dates.Parse(text, dates.Unsettled, today)
	return errors.Is(err, dates.ErrAmbiguous)
}

// read returns the zero date for an empty cell, and for one at fault.
func (cal *calendar) read(c cells, f Field) civil.Date {
	text := c.text(f)
	if text == "" || noDay.MatchString(text) {
		return civil.Date{}
	}
	day, err := dates.Parse(text, cal.order, cal.today)
	switch {
	case err == nil && (f == leftOn || f == postalUntil) && slices.Contains(notYet, day):
		return civil.Date{}
	case err == nil:
		if c.source.Number == cal.toldIn && ambiguous(text, cal.today) {
			c.row.note(domain.Problem{Field: string(f), Code: codeOfficeOrder, Warning: true, Value: text, Day: day})
		}
		return day
	case errors.Is(err, dates.ErrAmbiguous):
		c.fail(f, codeDateOrder, text)
	case serialDate.MatchString(text):
		c.fail(f, codeSerialDate, text)
	case dates.Settles(text) == dates.Unsettled:
		c.fail(f, dates.Code(err), text)
	case cal.provenBy == 0:
		c.fail(f, codeOtherOrder, text)
	default:
		c.row.note(domain.Problem{Field: string(f), Code: codeMixedDates, Value: text, Hint: strconv.Itoa(cal.provenBy)})
	}
	return civil.Date{}
}
