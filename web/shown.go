package web

import (
	"net/url"
	"slices"
	"strconv"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/web/ui"
)

// shownField carries the stored values that a form was opened with. Only what differs from them is the user's change.
const shownField = "shown"

// shown is nil for a post without the field, of which every value counts as meant.
func (f *form) shown() url.Values {
	if values, err := url.ParseQuery(f.Get(shownField)); err == nil && len(values) > 0 {
		return values
	}
	return nil
}

// shownAs reads the shown values as a name, an assignment or an address, if the form has them.
func shownAs[T any](f *form, read func(url.Values) T) *T {
	if shown := f.shown(); shown != nil {
		return new(read(shown))
	}
	return nil
}

func (f *form) untouched(name string) bool {
	shown := f.shown()
	return shown.Has(name) && shown.Get(name) == f.Get(name)
}

// prefilled returns the stored values that the form opens with, given a person and a day. It is nil if its item does not exist.
func (f *form) prefilled(p *domain.Person, day civil.Date) url.Values {
	opened := *f
	opened.Form, opened.person, opened.env.Today = &ui.Form{Values: url.Values{"item": {f.Get("item")}}}, p, day
	if f.kind.prefill == nil || !f.kind.prefill(&opened) {
		return nil
	}
	opened.Del("item")
	return opened.Values
}

// catchUp shows what changed since the form was opened, and moves the form to the present version.
// What the user left as it was follows that change, so that saving again does not revert it.
func (f *form) catchUp() {
	if f.person == nil {
		return
	}
	seen := min(max(f.number("version"), 0), len(f.history.Changes))
	if !f.own() { // the history has the clerks' reasons
		f.meanwhile = stories(f.env, f.history, seen)
	}
	f.Set("version", strconv.Itoa(f.person.Version()))

	shown := f.shown()
	if shown == nil {
		shown = f.prefilled(domain.History{ID: f.id, Changes: f.history.Changes[:seen]}.Person(), f.env.Today)
	}
	if f.kind.findAgain != nil {
		f.kind.findAgain(f, shown)
	}
	if present := f.prefilled(f.person, f.env.Today); present != nil {
		f.follow(shown, present)
	}
}

// follow puts the user's changes on top of the present values.
func (f *form) follow(shown, present url.Values) {
	for name := range shown {
		typed, now := f.Get(name), present.Get(name)
		switch {
		case typed == shown.Get(name) && !present.Has(name):
			f.Del(name)
		case typed == shown.Get(name):
			f.Set(name, now)
		case typed == now: // it stays the user's change, which may be meant for another day
			continue
		case name == "street" && typed != "":
			f.Set(name, country.AmendStreet(now, shown.Get(name), typed))
		}
		shown.Set(name, now)
	}
	f.Set(shownField, shown.Encode())
}

// compareWithDay follows the question to someone who has typed only a day: from here on, all that differs from that day is meant.
func (f *form) compareWithDay(refusal domain.Refusal) {
	if i := slices.IndexFunc(refusal, func(p domain.Problem) bool { return p.Code == "change.only_day" }); i >= 0 && f.person != nil {
		f.Set(shownField, f.prefilled(f.person, refusal[i].Day).Encode())
	}
}
