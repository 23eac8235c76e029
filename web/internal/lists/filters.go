// Package lists reads the filters of a list, a report or a preview from its URL, and serves its exports.
package lists

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/internal/platform/dates"
	"domicile/projections"
	"domicile/web/ui"
)

const maxSearch = 200

// Filters reads a list's or report's URL. What cannot be read becomes a
// note, and the page then shows no rows rather than rows that were not asked for.
type Filters struct {
	*ui.Form
	Env     ui.Env
	Choices projections.Choices
}

// Read also reads the values that the filters offer.
func Read(r *http.Request, reader *projections.Reader) (*Filters, error) {
	choices, err := reader.Choices(r.Context())
	return &Filters{Form: &ui.Form{Values: r.URL.Query()}, Env: ui.In(r.Context()), Choices: choices}, err
}

func (f *Filters) Fail(p domain.Problem) {
	f.Notes = append(f.Notes, ui.Note{Field: p.Field, Text: f.Env.Problem(p)})
}

func (f *Filters) Valid() bool { return len(f.Notes) == 0 }

func (f *Filters) Status() int {
	if f.Valid() {
		return http.StatusOK
	}
	return http.StatusBadRequest
}

func (f *Filters) Paging() projections.Paging { return PagingOf(f.Values) }

func (f *Filters) Search() string {
	if utf8.RuneCountInString(f.Get("q")) > maxSearch {
		f.Fail(domain.Problem{Field: "q", Code: "text.too_long", Hint: strconv.Itoa(maxSearch)})
	}
	return f.Get("q")
}

// OneOf also takes the empty value.
func OneOf[T ~string](f *Filters, name string, allowed ...T) T {
	value := T(f.Get(name))
	if value != "" && !slices.Contains(allowed, value) {
		f.Fail(domain.Problem{Field: name, Code: "filter.unknown", Value: string(value)})
	}
	return value
}

func (f *Filters) Country() string {
	if f.Get("country") == "" {
		return ""
	}
	code, ok := country.Find(f.Get("country"))
	if !ok {
		f.Fail(domain.Problem{Field: "country", Code: "country.unknown", Value: f.Get("country")})
	}
	f.Set("country", code)
	return code
}

// Day is today unless one is typed.
func (f *Filters) Day(name string) civil.Date {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return f.Env.Today
	}
	day, err := dates.ParseTyped(typed, dates.Unsettled, f.Env.Today)
	if err != nil {
		f.Fail(domain.Problem{Field: name, Code: dates.Code(err), Value: typed})
	} else if day.Year < 1900 {
		f.Fail(domain.Problem{Field: name, Code: "date.too_early"})
	}
	return day
}

// Moment is zero unless a day or a time is typed, which is read in the office's zone.
func (f *Filters) Moment(name string) dates.Moment {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return dates.Moment{}
	}
	moment, err := dates.ParseMoment(typed, f.Env.Now.In(f.Env.Zone))
	if err != nil {
		f.Fail(domain.Problem{Field: name, Code: dates.Code(err), Value: typed})
	} else if moment.First.Year() < 1900 {
		f.Fail(domain.Problem{Field: name, Code: "date.too_early"})
	}
	return moment
}

// ReadPeriod reads "from" and "until", each a day, a month or a year.
func (f *Filters) ReadPeriod() domain.Period {
	period := domain.Period{First: f.span("from").First, Last: f.span("until").Last}
	if f.Valid() && period.Last.Before(period.First) {
		f.Fail(domain.Problem{Field: "until", Code: "period.reversed"})
	}
	return period
}

func (f *Filters) span(name string) domain.Period {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return domain.Always()
	}
	if start, err := time.Parse("2006", typed); err == nil && start.Year() >= 1900 {
		return domain.Period{First: civil.DateOf(start), Last: civil.DateOf(start.AddDate(1, 0, -1))}
	}
	// A month is what becomes a date when a day is put before it, or after it.
	if _, err := dates.Parse(typed, dates.DayFirst, f.Env.Today); err != nil {
		for _, withDay := range []string{typed + "-01", "1." + typed, "1/" + typed, "1 " + typed} {
			if first, err := dates.Parse(withDay, dates.DayFirst, f.Env.Today); err == nil && strings.Contains(typed, strconv.Itoa(first.Year)) {
				return domain.Period{First: first, Last: first.AddMonths(1).AddDays(-1)}
			}
		}
	}
	day := f.Day(name)
	return domain.Period{First: day, Last: day}
}

// PeriodWords describes what period returned.
func (f *Filters) PeriodWords(period domain.Period) string {
	first, last := f.Env.Date(period.First), f.Env.Date(period.Last)
	switch always := domain.Always(); {
	case period == always:
		return f.Env.Text("reports.all_time")
	case period.First == always.First:
		return f.Env.Text("period.until", "Last", last)
	case period.Last == always.Last:
		return f.Env.Text("period.from", "First", first)
	default:
		return f.Env.Text("period.between", "First", first, "Last", last)
	}
}

// countryOptions offers the countries in use, by name.
func (f *Filters) countryOptions() []ui.Option {
	options := []ui.Option{{Label: f.Env.Text("filter.all")}}
	for _, code := range country.Codes(f.Env.Language()) {
		if code == f.Get("country") || slices.Contains(f.Choices.Countries, code) {
			options = append(options, ui.Option{Value: code, Label: f.Env.Locale.Country(code)})
		}
	}
	return options
}

func (f *Filters) DepartmentOptions() []ui.Option {
	departments := f.Choices.Departments
	if chosen := f.Get("department"); chosen != "" && !slices.Contains(departments, chosen) {
		departments = append(departments, chosen)
	}
	var options []ui.Option
	for _, department := range append([]string{""}, departments...) {
		options = append(options, ui.Option{Value: department, Label: cmp.Or(department, f.Env.Text("filter.all"))})
	}
	return options
}

func (f *Filters) ID(name string) uuid.NullUUID {
	id, err := uuid.Parse(f.Get(name))
	if err != nil && f.Get(name) != "" {
		f.Fail(domain.Problem{Field: name, Code: "filter.unknown", Value: f.Get(name)})
	}
	return uuid.NullUUID{UUID: id, Valid: err == nil}
}

// SomeID refuses the nil id, which a query would take for no filter.
func (f *Filters) SomeID(name string) uuid.UUID {
	id := f.ID(name)
	if id.Valid && id.UUID == uuid.Nil {
		f.Fail(domain.Problem{Field: name, Code: "filter.unknown", Value: f.Get(name)})
	}
	return id.UUID
}
