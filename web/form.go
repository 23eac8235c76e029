package web

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/projections"
	"domicile/web/ui"
)

// formKind is the form of one command. Its texts are "<name>.title", ".hint" and ".submit".
type formKind struct {
	name string

	// prefill sets the first values from f.person, and reports whether the item asked for exists. Optional.
	prefill func(f *form) bool
	// fields must cope without f.person, so that the typing survives while the database is away.
	fields  func(f *form) templ.Component
	command func(f *form) commands.Command

	// confirms means that there is nothing to type, so a refusal can be shown before the user submits.
	confirms bool
	// words picks other texts than those of name. Optional.
	words func(p *domain.Person) string
}

func (k formKind) registers() bool { return k.name == "register" }

func (k formKind) route() string {
	if k.registers() {
		return "/people/new"
	}
	return "/people/{id}/" + k.name
}

// form is a form being filled in.
type form struct {
	*ui.Form
	kind formKind
	env  ui.Env
	id   uuid.UUID // nil while registering

	// Absent when they could not be read.
	history projections.Chronicle
	person  *domain.Person
	choices projections.Choices

	summary   string  // the key of the heading above the notes
	meanwhile []story // what others changed since the form was opened
	hopeless  bool    // submitting would be refused whatever is typed
}

func newForm(r *http.Request, kind formKind, values url.Values) (f *form, err error) {
	f = &form{Form: &ui.Form{Values: values}, kind: kind, env: ui.In(r.Context()), summary: "form.not_saved"}
	if !kind.registers() {
		f.id, err = personID(r)
	}
	return f, err
}

func (s *server) openForm(kind formKind) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		f, err := newForm(r, kind, url.Values{"item": {r.URL.Query().Get("item")}, "key": {rand.Text()}})
		if err != nil {
			return err
		}
		if err := s.readContext(r, f); err != nil {
			return err
		}
		if f.person != nil {
			f.Set("version", strconv.Itoa(f.person.Version()))
		}
		if kind.prefill != nil && !kind.prefill(f) {
			return statusError(http.StatusNotFound)
		}
		if kind.confirms {
			problems, err := s.commands.Check(r.Context(), []commands.Step{{kind.command(f)}})
			if err != nil && !errors.Is(err, commands.ErrConflict) { // which submitting will show
				return err
			}
			if err == nil && len(problems[0]) > 0 {
				f.note(problems[0]...)
				f.summary, f.hopeless = "form.impossible", true
			}
		}
		return render(w, r, http.StatusOK, formPage(f))
	}
}

// readContext reads what a form shows beside its fields.
func (s *server) readContext(r *http.Request, f *form) (err error) {
	if f.choices, err = s.reader.Choices(r.Context()); err != nil || f.kind.registers() {
		return err
	}
	if f.history, _, err = s.reader.History(r.Context(), f.id); err != nil {
		return err
	}
	f.person = f.history.Person()
	return nil
}

func (f *form) options() commands.Options {
	return commands.Options{Key: f.Get("key"), Reason: f.Get("reason"), AcceptWarnings: f.Get("accept_warnings") != ""}
}

// target is the person, the version on screen, and the form's key.
func (f *form) target() commands.Target {
	return commands.Target{Person: f.id, Version: f.number("version"), Options: f.options()}
}

// number is 0 for anything else, which no version is.
func (f *form) number(name string) int {
	n, _ := strconv.Atoi(f.Get(name))
	return n
}

// given tells a field that was left out from one that was left empty.
func (f *form) given(name string) *string {
	if !f.Has(name) {
		return nil
	}
	return new(f.Get(name))
}

// item is the residence or other entry that the form is about, or nil.
func (f *form) item() uuid.UUID {
	id, _ := uuid.Parse(f.Get("item"))
	return id
}

func (f *form) text(part string) string {
	if f.kind.words != nil && f.person != nil {
		return f.env.Text(f.kind.words(f.person) + "." + part)
	}
	return f.env.Text(f.kind.name + "." + part)
}

func (f *form) back() string {
	if f.kind.registers() {
		return "/people"
	}
	return personURL(f.id)
}

func (f *form) crumbs() []ui.Link {
	crumbs := []ui.Link{{Text: f.env.Text("people.title"), URL: "/people"}}
	if f.person != nil {
		crumbs = append(crumbs, ui.Link{Text: f.person.DetailsOn(f.env.Today).Name.Full(), URL: f.back()})
	}
	return crumbs
}
