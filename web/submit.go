package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/web/ui"
)

func (s *server) submitForm(kind formKind) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		values, err := posted(r)
		if err != nil {
			return err
		}
		f, err := newForm(r, kind, values)
		if err != nil {
			return err
		}
		if f.Has("relayout") { // without JavaScript, after choosing a country
			return s.showAgain(w, r, f, nil)
		}
		receipt, err := s.commands.Send(r.Context(), kind.command(f))
		if err != nil {
			return s.showAgain(w, r, f, err)
		}

		location := fmt.Sprintf("%s?saved=%d", personURL(receipt.Person), receipt.Position)
		if r.Header.Get("Accept") == "application/json" { // the script waits for the reports itself
			return sendJSON(w, struct {
				Position int64  `json:"position"`
				Location string `json:"location"`
			}{receipt.Position, location})
		}
		s.reader.Await(r.Context(), receipt.Position, patience)
		http.Redirect(w, r, location, http.StatusSeeOther)
		return nil
	}
}

// showAgain answers with the form as it was typed, and says why it was not saved.
func (s *server) showAgain(w http.ResponseWriter, r *http.Request, f *form, cause error) error {
	if errors.Is(cause, commands.ErrNotFound) {
		return cause
	}
	// Whatever else fails, the typing goes back to the user.
	if !errors.Is(cause, commands.ErrUnconfirmed) {
		if err := s.readContext(r, f); err != nil {
			s.logFailure(r, err)
		}
	}
	status := f.explain(cause)
	if status >= http.StatusInternalServerError {
		s.logFailure(r, cause)
	}
	return render(w, r, status, formPage(f))
}

// explain turns the outcome of a command into notes, and returns the status for it.
func (f *form) explain(cause error) int {
	if refusal, ok := errors.AsType[domain.Refusal](cause); ok {
		f.note(refusal...)
		if !slices.ContainsFunc(refusal, func(p domain.Problem) bool { return !p.Warning }) {
			f.summary = "form.check"
		}
		return http.StatusUnprocessableEntity
	}
	if reused, ok := errors.AsType[*commands.KeyReusedError](cause); ok {
		f.Set("key", rand.Text()) // now that the user knows, saving again means it
		if f.kind.registers() {
			f.note(domain.Problem{Code: "save.already_registered", Offer: domain.Offer{Item: reused.First.Person}})
		} else {
			f.note(domain.Problem{Code: "save.key_reused"})
			f.catchUp()
		}
		return http.StatusUnprocessableEntity
	}

	code, status := "save.failed", http.StatusInternalServerError
	switch {
	case cause == nil:
		return http.StatusOK
	case errors.Is(cause, commands.ErrConflict):
		code, status = "save.conflict", http.StatusConflict
		f.catchUp()
	case errors.Is(cause, commands.ErrUnconfirmed):
		code, status, f.summary = "save.unconfirmed", http.StatusServiceUnavailable, "form.unconfirmed"
	case errors.Is(cause, eventstore.ErrClockBehind):
		code = "save.clock"
	case needsUpgrade(cause):
		code = "save.upgrade"
	}
	f.note(domain.Problem{Code: code})
	return status
}

// catchUp shows what changed since the form was opened, and moves the form to the present version.
// Fields that the user left as they were follow that change, so that saving again does not revert it.
func (f *form) catchUp() {
	if f.person == nil {
		return
	}
	seen := min(max(f.number("version"), 0), len(f.history.Changes))
	f.meanwhile = stories(f.env, f.history, seen)
	f.Set("version", strconv.Itoa(f.person.Version()))

	then := f.prefilled(domain.History{ID: f.id, Changes: f.history.Changes[:seen]})
	for name, now := range f.prefilled(f.history.History) {
		if then.Has(name) && f.Get(name) == then.Get(name) {
			f.Values[name] = now
		}
	}
}

// prefilled returns what the form would have been opened with after some history.
func (f *form) prefilled(history domain.History) url.Values {
	opened := *f
	opened.Form, opened.history.History, opened.person = &ui.Form{Values: url.Values{"item": {f.Get("item")}}}, history, history.Person()
	if f.kind.prefill == nil || !f.kind.prefill(&opened) {
		return nil
	}
	return opened.Values
}

// note adds problems in the user's language, each with a link to the command that it offers.
func (f *form) note(problems ...domain.Problem) {
	for _, p := range problems {
		note := ui.Note{Field: p.Field, Text: f.env.Problem(p), Warning: p.Warning}
		if p.Code == "item.unknown" || f.kind.confirms && p.Field != "reason" {
			note.Field = "" // no such field is on screen
		}
		if p.Offer.Command != "" {
			note.Offer = ui.Link{Text: f.env.Text(p.Offer.Command + ".title"), URL: formURL(f.id, p.Offer.Command, p.Offer.Item.String())}
		} else if p.Offer != (domain.Offer{}) {
			note.Offer = ui.Link{Text: f.env.Text("form.open_person"), URL: personURL(p.Offer.Item)}
		}
		f.Notes = append(f.Notes, note)
	}
	f.sortAddressNotes()
}
