package api

import (
	"cmp"
	"context"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/country"
)

// filters checks what a schema cannot say about a list's parameters, and gathers the problems.
type filters struct{ problems domain.Refusal }

func (f *filters) err() error {
	if len(f.problems) > 0 {
		return f.problems
	}
	return nil
}

func (f *filters) country(typed string) string {
	code, ok := country.Find(typed)
	if typed != "" && !ok {
		f.problems = append(f.problems, domain.Problem{Field: "country", Code: "country.unknown", Value: typed})
	}
	return code
}

func (f *filters) day(field string, day, otherwise civil.Date) civil.Date {
	if !day.IsZero() && day.Year < 1900 {
		f.problems = append(f.problems, domain.Problem{Field: field, Code: "date.too_early"})
	}
	return cmp.Or(day, otherwise)
}

// instant is zero for the empty text. A + that was not escaped in the URL arrives as a space.
func (f *filters) instant(field, text string) time.Time {
	instant, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	switch {
	case text == "":
	case err != nil:
		f.problems = append(f.problems, domain.Problem{Field: field, Code: "time.format"})
	case instant.Year() < 1900:
		f.problems = append(f.problems, domain.Problem{Field: field, Code: "date.too_early"})
	}
	return instant
}

func (f *filters) period(from, until civil.Date) domain.Period {
	period := domain.Period{First: f.day("from", from, domain.Always().First), Last: f.day("until", until, domain.Always().Last)}
	if period.Last.Before(period.First) {
		f.problems = append(f.problems, domain.Problem{Field: "until", Code: "period.reversed"})
	}
	return period
}

func (s *server) today(ctx context.Context) civil.Date { return s.Office.Settings(ctx).Today }
