package dates_test

import (
	"errors"
	"testing"
	"time"
	_ "time/tzdata"

	"domicile/internal/platform/dates"
)

func noonIn(t *testing.T, name string) time.Time {
	t.Helper()
	zone, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return time.Date(2026, 6, 15, 12, 0, 0, 0, zone)
}

func TestAMomentLastsAsLongAsItsLastUnit(t *testing.T) {
	const minute, second, instant = time.Minute, time.Second, time.Microsecond
	for _, c := range []struct {
		zone, text, first string
		length            time.Duration
	}{
		{"Europe/Berlin", "31.3.2026", "2026-03-31T00:00:00+02:00", 24 * time.Hour},
		{"Europe/Berlin", "1.3.26", "2026-03-01T00:00:00+01:00", 24 * time.Hour},
		{"Europe/Berlin", "1 Mar 26", "2026-03-01T00:00:00+01:00", 24 * time.Hour},
		{"Europe/Berlin", "2026-03-29", "2026-03-29T00:00:00+01:00", 23 * time.Hour},
		{"Europe/Berlin", "25 Oct 2026", "2026-10-25T00:00:00+02:00", 25 * time.Hour},
		{"America/Santiago", "2026-09-06", "2026-09-06T01:00:00-03:00", 23 * time.Hour},
		{"Europe/Berlin", "14:30", "2026-06-15T14:30:00+02:00", minute},
		{"Europe/Berlin", "1. März 2026 um 14.30 Uhr", "2026-03-01T14:30:00+01:00", minute},
		{"Europe/Berlin", "1.3.2026, 9 Uhr", "2026-03-01T09:00:00+01:00", minute},
		{"Europe/Berlin", "August 1st, 2026 at 2:30 p.m.", "2026-08-01T14:30:00+02:00", minute},
		{"Europe/Berlin", "1 Oct 2026 12am", "2026-10-01T00:00:00+02:00", minute},
		{"Europe/Berlin", "25 Oct 2026, 02:30:05 CEST", "2026-10-25T02:30:05+02:00", second},
		{"Europe/Berlin", "25.10.2026 02:30:05 MEZ", "2026-10-25T02:30:05+01:00", second},
		{"Europe/Berlin", "2026-10-25 02:30 +01", "2026-10-25T02:30:00+01:00", minute},
		{"Europe/Berlin", "2026-03-01T10:00:00-03:30", "2026-03-01T14:30:00+01:00", second},
		{"Europe/Berlin", "2026-03-01T10:00:00.0000429Z", "2026-03-01T11:00:00.000042+01:00", instant},
	} {
		m, err := dates.ParseMoment(c.text, dates.Unsettled, noonIn(t, c.zone))
		if first, length := m.First.Format(time.RFC3339Nano), m.Last.Sub(m.First)+instant; err != nil || first != c.first || length != c.length {
			t.Errorf("%q begins at %s and lasts %s, error %v; want %s and %s", c.text, first, length, err, c.first, c.length)
		}
	}
}

func TestAMomentIsNeverGuessed(t *testing.T) {
	for text, want := range map[string]error{
		"25.10.2026 02:30":      dates.ErrRepeatedTime,
		"29.3.2026 02:30":       dates.ErrSkippedTime,
		"03/04/2026 10:00":      dates.ErrAmbiguous,
		"30.2.2026 10:00":       dates.ErrNoSuchDay,
		"1.3.2026 10:00 PST":    dates.ErrNoTime,
		"1.3.2026 24:00":        dates.ErrNoTime,
		"1.3.2026 13:00 pm":     dates.ErrNoTime,
		"1.3.2026 10:00 11:00":  dates.ErrNoTime,
		"1.3.2026 10":           dates.ErrNoTime,
		"12.03":                 dates.ErrNoTime,
		"last week":             dates.ErrNoTime,
		"2026-03-01T10:00:00 2": dates.ErrNoTime,
	} {
		if m, err := dates.ParseMoment(text, dates.Unsettled, noonIn(t, "Europe/Berlin")); !errors.Is(err, want) {
			t.Errorf("%q gives %v, error %v; want %v", text, m, err, want)
		}
	}
}
