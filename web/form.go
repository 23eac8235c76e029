package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/auth"
	"domicile/projections"
	"domicile/web/ui"
)

// formKind is the form of one command. Its texts are "<name>.title", ".hint" and ".submit".
type formKind struct {
	name  string
	topic *topic // a person, unless set
	path  string // the route, if it is not the name below the topic's path

	// prefill sets the stored values that the form changes, and reports whether the item asked for exists. Optional.
	prefill func(f *form) bool
	// propose sets first values for something new. Unlike stored ones, they do not follow what others change meanwhile. Optional.
	propose func(f *form)
	// findAgain aims the form anew at what the user was shown, if others' changes can push that aside. Optional.
	findAgain func(f *form, shown url.Values)
	// fields must cope with nothing having been read, so that the typing survives an outage or the end of a session.
	fields func(f *form) templ.Component
	// reason replaces the usual field for one. Optional.
	reason func(f *form) templ.Component
	// One of these is set.
	command func(f *form) commands.Command
	action  func(f *form) commands.Action
	send    func(ctx context.Context, s *server, f *form) (commands.Outcome, error)

	// confirms means that there is nothing to type, so a command's refusal can be shown before the user submits.
	confirms bool
	// obstacle says why submitting would be refused whatever is typed. Optional.
	obstacle func(f *form) domain.Refusal
	// words picks other texts than those of name. Optional.
	words func(p *domain.Person) string

	reveals bool // the answer is a link or a token, to be shown once
	final   bool // it cannot be undone, and its button shows that
	signsIn bool // the browser itself submits it, so that a password manager notices
}

func noReason(*form) templ.Component { return templ.NopComponent }

func (k formKind) about() *topic { return cmp.Or(k.topic, aboutPerson) }

func (k formKind) route() string { return cmp.Or(k.path, k.about().path+"/"+k.name) }

// form is a form being filled in.
type form struct {
	*ui.Form
	kind   formKind
	env    ui.Env
	id     uuid.UUID // of what the form is about; nil if that is new
	secret string    // of the one-time link that opened it

	// What the topic has read, if it could.
	history projections.Chronicle
	person  *domain.Person
	choices projections.Choices
	account *projections.Account
	request *projections.Request
	token   *auth.Listed

	handover *projections.Handover
	loss     loss

	registered *domain.Person // by the user, a moment ago

	summary   string  // the key of the heading above the notes
	meanwhile []story // what others changed since the form was opened
	hopeless  bool    // submitting would be refused whatever is typed
}

func blankForm(r *http.Request, values url.Values) *form {
	return &form{Form: &ui.Form{Values: values}, env: ui.In(r.Context()), summary: "form.not_saved"}
}

func newForm(r *http.Request, kind formKind, values url.Values) (f *form, err error) {
	f = blankForm(r, values)
	f.kind, f.secret = kind, chi.URLParam(r, "secret")
	if f.own() {
		f.id = f.env.User.Person
	} else if strings.Contains(kind.route(), "{id}") {
		f.id, err = routeID(r)
	}
	return f, err
}

// own means that the user is the person whom the form is about.
func (f *form) own() bool { return f.kind.topic == aboutMe }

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
		f.Set(shownField, f.prefilled(f.person, f.env.Today).Encode())
		if kind.propose != nil {
			kind.propose(f)
		}
		obstacle, err := s.obstacle(r, f)
		if err != nil {
			return err
		}
		f.refuseOutright(obstacle)
		return render(w, r, http.StatusOK, formPage(f))
	}
}

func (f *form) refuseOutright(obstacle []domain.Problem) {
	if len(obstacle) > 0 {
		f.note(obstacle...)
		f.summary, f.hopeless = "form.impossible", true
	}
}

func (s *server) obstacle(r *http.Request, f *form) ([]domain.Problem, error) {
	if f.kind.obstacle != nil {
		return f.kind.obstacle(f), nil
	}
	if !f.kind.confirms {
		return nil, nil
	}
	problems, err := s.commands.Check(r.Context(), []commands.Step{{f.kind.command(f)}})
	if errors.Is(err, commands.ErrConflict) { // which submitting will show
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(problems[0], func(p domain.Problem) bool { return p.Code == commands.Overtaken }), nil
}

// readContext reads what a form shows beside its fields.
func (s *server) readContext(r *http.Request, f *form) error {
	if read := f.kind.about().read; read != nil {
		return read(r.Context(), s, f)
	}
	return nil
}

func (f *form) options() commands.Options {
	return commands.Options{
		Key: f.Get("key"), Actor: f.env.User.Account, Reason: f.Get("reason"),
		AcceptWarnings: f.Get("accept_warnings") != "", WarningsShown: f.Get("warnings_shown"),
	}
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

func (f *form) link(title, url string) ui.Link { return ui.Link{Text: f.env.Text(title), URL: url} }

// back is empty for a form that has nowhere to return to.
func (f *form) back() string {
	trail := f.kind.about().trail(f)
	if len(trail) == 0 {
		return ""
	}
	return trail[len(trail)-1].URL
}

// crumbs leaves out what could not be read.
func (f *form) crumbs() []ui.Link {
	return slices.DeleteFunc(f.kind.about().trail(f), func(l ui.Link) bool { return l.Text == "" })
}
