package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/internal/platform/dates"
	"domicile/projections"
	"domicile/web/ui"
)

const maxSearch = 200

// filters reads a list's or report's URL. What cannot be read becomes a
// note, and the page then shows no rows rather than rows that were not asked for.
type filters struct {
	*ui.Form
	env     ui.Env
	choices projections.Choices
}

func (s *server) filters(r *http.Request) (*filters, error) {
	choices, err := s.reader.Choices(r.Context())
	return &filters{Form: &ui.Form{Values: r.URL.Query()}, env: ui.In(r.Context()), choices: choices}, err
}

func (f *filters) fail(p domain.Problem) {
	f.Notes = append(f.Notes, ui.Note{Field: p.Field, Text: f.env.Problem(p)})
}

func (f *filters) valid() bool { return len(f.Notes) == 0 }

func (f *filters) status() int {
	if f.valid() {
		return http.StatusOK
	}
	return http.StatusBadRequest
}

func (f *filters) paging() projections.Paging { return pagingOf(f.Values) }

func pagingOf(query url.Values) projections.Paging {
	return projections.Paging{After: query.Get("after"), Before: query.Get("before")}
}

func (f *filters) search() string {
	if utf8.RuneCountInString(f.Get("q")) > maxSearch {
		f.fail(domain.Problem{Field: "q", Code: "text.too_long", Hint: strconv.Itoa(maxSearch)})
	}
	return f.Get("q")
}

// oneOf also takes the empty value.
func oneOf[T ~string](f *filters, name string, allowed ...T) T {
	value := T(f.Get(name))
	if value != "" && !slices.Contains(allowed, value) {
		f.fail(domain.Problem{Field: name, Code: "filter.unknown", Value: string(value)})
	}
	return value
}

func (f *filters) country() string {
	if f.Get("country") == "" {
		return ""
	}
	code, ok := country.Find(f.Get("country"))
	if !ok {
		f.fail(domain.Problem{Field: "country", Code: "country.unknown", Value: f.Get("country")})
	}
	f.Set("country", code)
	return code
}

// day is today unless one is typed.
func (f *filters) day(name string) civil.Date {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return f.env.Today
	}
	day, err := dates.ParseTyped(typed, dates.Unsettled, f.env.Today)
	if err != nil {
		f.fail(domain.Problem{Field: name, Code: dates.Code(err), Value: typed})
	} else if day.Year < 1900 {
		f.fail(domain.Problem{Field: name, Code: "date.too_early"})
	}
	return day
}

// moment is zero unless a day or a time is typed, which is read in the office's zone.
func (f *filters) moment(name string) dates.Moment {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return dates.Moment{}
	}
	moment, err := dates.ParseMoment(typed, f.env.Now.In(f.env.Zone))
	if err != nil {
		f.fail(domain.Problem{Field: name, Code: dates.Code(err), Value: typed})
	} else if moment.First.Year() < 1900 {
		f.fail(domain.Problem{Field: name, Code: "date.too_early"})
	}
	return moment
}

// period reads "from" and "until", each a day, a month or a year.
func (f *filters) period() domain.Period {
	period := domain.Period{First: f.span("from").First, Last: f.span("until").Last}
	if f.valid() && period.Last.Before(period.First) {
		f.fail(domain.Problem{Field: "until", Code: "period.reversed"})
	}
	return period
}

func (f *filters) span(name string) domain.Period {
	typed := strings.TrimSpace(f.Get(name))
	if typed == "" {
		return domain.Always()
	}
	if start, err := time.Parse("2006", typed); err == nil && start.Year() >= 1900 {
		return domain.Period{First: civil.DateOf(start), Last: civil.DateOf(start.AddDate(1, 0, -1))}
	}
	// A month is what becomes a date when a day is put before it, or after it.
	if _, err := dates.Parse(typed, dates.DayFirst, f.env.Today); err != nil {
		for _, withDay := range []string{typed + "-01", "1." + typed, "1/" + typed, "1 " + typed} {
			if first, err := dates.Parse(withDay, dates.DayFirst, f.env.Today); err == nil && strings.Contains(typed, strconv.Itoa(first.Year)) {
				return domain.Period{First: first, Last: first.AddMonths(1).AddDays(-1)}
			}
		}
	}
	day := f.day(name)
	return domain.Period{First: day, Last: day}
}

// periodWords describes what period returned.
func (f *filters) periodWords(period domain.Period) string {
	first, last := f.env.Date(period.First), f.env.Date(period.Last)
	switch always := domain.Always(); {
	case period == always:
		return f.env.Text("reports.all_time")
	case period.First == always.First:
		return f.env.Text("period.until", "Last", last)
	case period.Last == always.Last:
		return f.env.Text("period.from", "First", first)
	default:
		return f.env.Text("period.between", "First", first, "Last", last)
	}
}

// countryOptions offers the countries in use, by name.
func (f *filters) countryOptions() []ui.Option {
	options := []ui.Option{{Label: f.env.Text("filter.all")}}
	for _, code := range country.Codes(f.env.Language()) {
		if code == f.Get("country") || slices.Contains(f.choices.Countries, code) {
			options = append(options, ui.Option{Value: code, Label: f.env.Locale.Country(code)})
		}
	}
	return options
}

func (f *filters) departmentOptions() []ui.Option {
	departments := f.choices.Departments
	if chosen := f.Get("department"); chosen != "" && !slices.Contains(departments, chosen) {
		departments = append(departments, chosen)
	}
	var options []ui.Option
	for _, department := range append([]string{""}, departments...) {
		options = append(options, ui.Option{Value: department, Label: cmp.Or(department, f.env.Text("filter.all"))})
	}
	return options
}
