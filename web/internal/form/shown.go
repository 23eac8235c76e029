package form

import (
	"net/url"
	"slices"
	"strconv"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/country"
	"domicile/web/internal/history"
	"domicile/web/ui"
)

// shownField carries the stored values that a form was opened with. Only what differs from them is the user's change.
const shownField = "shown"

// shown is nil for a post without the field, of which every value counts as meant.
func (f *Form) shown() url.Values {
	if values, err := url.ParseQuery(f.Get(shownField)); err == nil && len(values) > 0 {
		return values
	}
	return nil
}

// ShownAs reads the shown values as a name, an assignment or an address, if the form has them.
func ShownAs[T any](f *Form, read func(url.Values) T) *T {
	if shown := f.shown(); shown != nil {
		return new(read(shown))
	}
	return nil
}

// Untouched reports whether a field still has the stored value that it was opened with.
func (f *Form) Untouched(name string) bool {
	shown := f.shown()
	return shown.Has(name) && shown.Get(name) == f.Get(name)
}

// prefilled returns the stored values that the form opens with, given a person and a day. It is nil if its item does not exist.
func (f *Form) prefilled(p *domain.Person, day civil.Date) url.Values {
	opened := *f
	opened.Form, opened.Person, opened.Env.Today = &ui.Form{Values: url.Values{"item": {f.Get("item")}}}, p, day
	if f.Kind.Prefill == nil || !f.Kind.Prefill(&opened) {
		return nil
	}
	opened.Del("item")
	return opened.Values
}

// catchUp shows what changed since the form was opened, and moves the form to the present version.
// What the user left as it was follows that change, so that saving again does not revert it.
func (f *Form) catchUp() {
	if f.Person == nil {
		return
	}
	seen := min(max(f.Number("version"), 0), len(f.History.Changes))
	if !f.own() { // the history has the clerks' reasons
		f.meanwhile = history.Stories(f.Env, f.History, seen)
	}
	f.Set("version", strconv.Itoa(f.Person.Version()))

	shown := f.shown()
	if shown == nil {
		shown = f.prefilled(domain.History{ID: f.ID, Changes: f.History.Changes[:seen]}.Person(), f.Env.Today)
	}
	if f.Kind.FindAgain != nil {
		f.Kind.FindAgain(f, shown)
	}
	if present := f.prefilled(f.Person, f.Env.Today); present != nil {
		f.follow(shown, present)
	}
}

// follow puts the user's changes on top of the present values.
func (f *Form) follow(shown, present url.Values) {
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
func (f *Form) compareWithDay(refusal domain.Refusal) {
	if i := slices.IndexFunc(refusal, func(p domain.Problem) bool { return p.Code == "change.only_day" }); i >= 0 && f.Person != nil {
		f.Set(shownField, f.prefilled(f.Person, refusal[i].Day).Encode())
	}
}
