package dates_test

import (
	"errors"
	"testing"
	"time"

	"cloud.google.com/go/civil"

	"domicile/internal/platform/dates"
)

var (
	today  = civil.Date{Year: 2026, Month: time.June, Day: 15}
	orders = []dates.Order{dates.Unsettled, dates.DayFirst, dates.MonthFirst}
)

// plain lists, by the day they mean, texts that depend on no order.
var plain = map[string][]string{
	"2026-03-01": {
		"2026-03-01", "2026/03/01", "2026-3-1", "2026.03.01", "20260301", "2026–03–01", "２０２６/03/01",
		"2026-03-01 00:00:00", "2026-03-01T23:30:00-08:00", "2026-03-01T00:00:00.000Z", "2026/03/01 9:05 PM",
		"1.3.2026", "01.03.26", "1. 3. 2026", "01.03.2026, 14:30 Uhr", "\u00a0 1.\u202f3.\u00a02026\t", "\u200e1.3.2026",
		"1 Mar 2026", "March 1, 2026", "Mar. 1st 2026", "1st March 2026", "1st of March, 2026", "01-Mar-26", "01MAR2026",
		"1. März 2026", "1. MÄRZ 2026", "1. Ma\u0308rz 2026", "1. Mrz. 26",
	},
	"2026-09-22": {"22nd Sept 2026", "22. September 2026", "sep 22 26"},
	"2026-08-02": {"2 August 2026", "August 2nd, 2026"},
	"2024-02-29": {"29.2.24"},
	"2026-04-04": {"04/04/2026"},
	"1961-06-14": {"14.06.61"},
	"2031-06-15": {"15.06.31"},
	"1931-06-16": {"16.06.31"},
	"1850-01-01": {"1.1.1850"},
}

func TestParseWhateverTheOrder(t *testing.T) {
	for want, texts := range plain {
		for _, text := range texts {
			for _, order := range orders {
				if got, err := dates.Parse(text, order, today); err != nil || got.String() != want {
					t.Errorf("Parse(%q, %d) = %v, %v; want %s", text, order, got, err, want)
				}
			}
		}
	}
}

func TestParseFollowsTheOrder(t *testing.T) {
	for _, tt := range []struct {
		text  string
		order dates.Order
		want  string
		err   error
	}{
		{"03/04/2026", dates.DayFirst, "2026-04-03", nil},
		{"03/04/2026", dates.MonthFirst, "2026-03-04", nil},
		{"3/4/26 12:00:00 AM", dates.MonthFirst, "2026-03-04", nil},
		{"03/04/2026", dates.Unsettled, "", dates.ErrAmbiguous},
		{"03-04-26", dates.Unsettled, "", dates.ErrAmbiguous},
		{"25/04/2026", dates.Unsettled, "2026-04-25", nil},
		{"04-25-2026", dates.Unsettled, "2026-04-25", nil},
		{"25/04/2026", dates.MonthFirst, "", dates.ErrNoSuchDay},
		{"04/25/2026", dates.DayFirst, "", dates.ErrNoSuchDay},
	} {
		got, err := dates.Parse(tt.text, tt.order, today)
		if !errors.Is(err, tt.err) || err == nil && got.String() != tt.want {
			t.Errorf("Parse(%q, %d) = %v, %v; want %s, %v", tt.text, tt.order, got, err, tt.want, tt.err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for want, texts := range map[error][]string{
		dates.ErrNoSuchDay: {
			"31.02.2026", "29.2.2026", "04.25.2026", "0.1.2026", "2026-13-01", "0000-00-00", "20260230",
			"31/04/2026", "13/13/2026", "31 June 2026",
		},
		dates.ErrUnreadable: {
			"", " ", "soon", "2026", "46082", "1.3.", "1.3.202", "1.3.20266", "1.3/2026", "March 2026",
			"1 Marc 2026", "2026-03-01 25:00", "2026-03-01 or later", "1.3.2026 - 5.3.2026",
		},
	} {
		for _, text := range texts {
			for _, order := range orders {
				if got, err := dates.Parse(text, order, today); !errors.Is(err, want) {
					t.Errorf("Parse(%q, %d) = %v, %v; want %v", text, order, got, err, want)
				}
			}
		}
	}
}

func TestShortYearReachesIntoTheNextCentury(t *testing.T) {
	got, err := dates.Parse("1.1.02", dates.Unsettled, civil.Date{Year: 2098, Month: time.May, Day: 1})
	if err != nil || got.String() != "2102-01-01" {
		t.Errorf("got %v, %v; want 2102-01-01", got, err)
	}
}

func TestSettles(t *testing.T) {
	for text, want := range map[string]dates.Order{
		"25/04/2026":    dates.DayFirst,
		"29-02-00":      dates.DayFirst,
		"4/25/26 0:00":  dates.MonthFirst,
		"03/04/2026":    dates.Unsettled,
		"04/04/2026":    dates.Unsettled,
		"31/02/2026":    dates.Unsettled,
		"25.04.2026":    dates.Unsettled,
		"2026-04-25":    dates.Unsettled,
		"25 April 2026": dates.Unsettled,
		"":              dates.Unsettled,
	} {
		if got := dates.Settles(text); got != want {
			t.Errorf("Settles(%q) = %d, want %d", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"2026-03-01T10:00Z", "1.3.26", "03/04/2026", "4-25-26", "1. März 2026", "May 1st, 26", "\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, err := dates.Parse(text, dates.Unsettled, today)
		dayFirst, dayErr := dates.Parse(text, dates.DayFirst, today)
		monthFirst, monthErr := dates.Parse(text, dates.MonthFirst, today)

		if differ := dayErr == nil && monthErr == nil && dayFirst != monthFirst; differ != errors.Is(err, dates.ErrAmbiguous) {
			t.Fatalf("the readings are %v and %v, but the error is %v", dayFirst, monthFirst, err)
		}
		if err != nil {
			if !date.IsZero() || dates.Settles(text) != dates.Unsettled {
				t.Fatalf("refused with %v, yet gives %v and order %d", err, date, dates.Settles(text))
			}
			return
		}
		if got, err := dates.Parse(text, dates.Settles(text), today); err != nil || got != date {
			t.Fatalf("%v becomes %v, %v in the order that it settles", date, got, err)
		}
		if got, err := dates.Parse(date.String(), dates.Unsettled, today); err != nil || got != date {
			t.Fatalf("%v reads back as %v, %v", date, got, err)
		}
	})
}
