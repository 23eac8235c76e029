package commands_test

import (
	"strings"
	"testing"
	"time"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestTextIsCleaned(t *testing.T) {
	a := open(t)
	for typed, want := range map[string]string{
		"Mu\u0308ller":                      "Müller",
		"  van \t der\r\nBerg\u00a0":        "van der Berg",
		"\ufeffBrandt\u200b\u2060":          "Brandt",
		"\u202aHof\u00admann\u202c":         "Hofmann",
		"Mu\u200b\u0308ller":                "Müller",
		"山田\u3000太郎":                        "山田 太郎",
		"حسن\u200cزاده":                     "حسن\u200cزاده", // the non-joiner is part of the spelling
		strings.Repeat("u\u0308", 200):      strings.Repeat("ü", 200),
		`O'Neill"; <b>100%</b> \u0000 {$1}`: `O'Neill"; <b>100%</b> \u0000 {$1}`,
	} {
		saved := a.Send(commands.RegisterPerson{FamilyName: typed})
		if got := a.Person(saved.Person).DetailsOn(a.Today()).Name.Family; got != want {
			t.Errorf("%+q was stored as %+q, want %+q", typed, got, want)
		}
	}
}

func TestUnusableTextIsRefused(t *testing.T) {
	a := open(t)
	for typed, want := range map[string]string{
		"Bra\x00ndt": "text.unreadable", "Bra\x1bndt": "text.unreadable", "M\xfcller": "text.unreadable", "M\ufffdller": "text.unreadable",
		"": "name.missing", "\u00a0 \u200b\u2060": "name.missing", strings.Repeat("a", 201): "text.too_long",
	} {
		wantRefused(t, a, commands.RegisterPerson{FamilyName: typed}, "family_name "+want)
	}
}

// longest has four-byte characters in an order that does not compress, as the worst case for an index.
func longest(length, salt int) string {
	text := make([]rune, length)
	for i := range text {
		text[i] = rune(0x20000 + (i*i*7919+salt*104729)%40000)
	}
	return string(text)
}

func TestTextAtItsLimitsReachesEveryListAndReport(t *testing.T) {
	a := open(t)
	filled := func(extra, salt int) commands.RegisterPerson {
		text := func(limit int) string { salt++; return longest(limit+extra, salt) }
		return commands.RegisterPerson{
			Options: commands.Options{Reason: text(500), AcceptWarnings: true},
			Number:  text(40), GivenName: text(200), FamilyName: text(200), Email: text(254), Department: text(200), PayrollGroup: text(200),
			Address: commands.Address{Street: text(200), Extra: text(200), PostalCode: text(20), City: text(200), Region: text(200), Country: "DE"},
		}
	}

	target := apptest.After(a.Send(filled(0, 0)))
	target.AcceptWarnings = true
	a.Send(commands.MovePerson{Target: target, Address: filled(0, 50).Address, On: "2026-01-01"})
	a.CompareWithReplay()

	var want []string
	for field := range strings.FieldsSeq("reason number given_name family_name email department payroll_group street extra postal_code city region") {
		want = append(want, field+" text.too_long")
	}
	wantRefused(t, a, filled(1, 100), want...)
}

func TestAddressesAreTidied(t *testing.T) {
	a := open(t)
	saved := a.Register("", "Brandt", commands.Address{Street: " Gracht  1", PostalCode: "1011 ab", City: "Amsterdam", Country: "Niederlande"})
	want := domain.Address{Street: "Gracht 1", PostalCode: "1011 AB", City: "Amsterdam", Country: "NL"}
	if got := a.Person(saved.Person).Timeline()[0].Wordings[0].Address; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	saved = a.Send(commands.RegisterPerson{FamilyName: "Celik", Address: commands.Address{Street: " \u200b", Country: "DE"}, Since: "\ufeff"})
	if got := a.Person(saved.Person).Timeline(); len(got) > 0 {
		t.Errorf("a proposed country alone made the address %v", got)
	}
}

func TestDatesAreReadAsTyped(t *testing.T) {
	a := open(t)
	for typed, want := range map[string]string{
		"2026-03-01": "2026-03-01", " 1.3.2026 ": "2026-03-01", "1. März 2026": "2026-03-01", "March 1, 2026": "2026-03-01",
		"25/03/2026": "2026-03-25", "1.3.85": "1985-03-01", "1900-01-01": "1900-01-01", "2031-05-15": "2031-05-15",
	} {
		saved := a.Send(commands.RegisterPerson{FamilyName: "Brandt", HiredOn: typed})
		if got := a.Person(saved.Person).Employments()[0].HiredOn; got != apptest.Day(want) {
			t.Errorf("%q was stored as %s, want %s", typed, got, want)
		}
	}

	target := apptest.After(a.Register("", "Celik", apptest.Bonn))
	for typed, want := range map[string]string{
		"": "date.missing", "soon": "date.unreadable", "03/04/2026": "date.ambiguous", "29.2.2026": "date.no_such_day",
		"1899-12-31": "date.too_early", "2031-05-16": "date.too_late",
	} {
		wantRefused(t, a, commands.MovePerson{Target: target, Address: apptest.Kiel, On: typed}, "on "+want)
		wantRefused(t, a, commands.EndEmployment{Target: target, On: typed}, "on "+want)
	}
}

func TestTodayIsTheOfficesDay(t *testing.T) {
	t.Parallel()
	lateEvening := apptest.Day("2026-05-15").In(time.UTC).Add(23 * time.Hour) // in Berlin, the 16th
	a := apptest.Open(t, apptest.Clock(func() time.Time { return lateEvening }))

	saved := a.Send(commands.RegisterPerson{FamilyName: "Brandt", HiredOn: "2031-05-16"})

	history, err := a.Store.History(t.Context(), saved.Person)
	apptest.Must(t, err)
	if got := history.Changes[0].RecordedOn; got != apptest.Day("2026-05-16") {
		t.Errorf("recorded on %s", got)
	}
}
