package web

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/web/ui"
)

// nobody is the role of the pages that lead to a sign-in. It is not the zero value, which admits no one.
const nobody account.Role = "nobody"

// pollHeader marks a request that a page made by itself. It does not keep a session alive.
const pollHeader = "Domicile-Poll"

var (
	errSignedOut = errors.New("not signed in")
	errRole      = errors.New("the role does not allow this")
)

// gate adds routes that need a role. It is the only way to add a page, so none can be left open by oversight.
type gate struct {
	*server
	router chi.Router
	needs  account.Role
	isLong bool
}

// longWork adds routes that are admitted as long work, after the role has been checked.
func (g gate) longWork() gate {
	g.isLong = true
	return g
}

func (g gate) get(pattern string, h handler) { g.router.Get(pattern, g.guard(h, toLogin)) }

func (g gate) post(pattern string, h handler) { g.postOr(pattern, h, turnAway) }

func (g gate) postOr(pattern string, h handler, unknown stranger) {
	g.router.Post(pattern, g.guard(h, unknown))
}

func (g gate) forms(kinds ...formKind) {
	for _, kind := range kinds {
		g.get(kind.route(), g.openForm(kind))
		g.postOr(kind.route(), g.submitForm(kind), g.keepTyping(kind))
	}
}

// stranger answers a request whose sender is not known: they are signed out, the form is another account's, or the database is away.
type stranger func(w http.ResponseWriter, r *http.Request, cause error) error

func turnAway(_ http.ResponseWriter, _ *http.Request, cause error) error { return cause }

func toLogin(w http.ResponseWriter, r *http.Request, cause error) error {
	if !errors.Is(cause, errSignedOut) || r.Header.Get(pollHeader) != "" {
		return cause
	}
	target := "/login"
	if here := ui.In(r.Context()).Here(); here != "/" {
		target += "?next=" + url.QueryEscape(here)
	}
	http.Redirect(w, r, target, http.StatusSeeOther)
	return nil
}

// guard decides by the role alone, before any id is looked at, so a refusal tells nothing of what exists.
func (g gate) guard(h handler, unknown stranger) http.HandlerFunc {
	if g.isLong {
		h = g.long(h)
	}
	if g.needs == nobody {
		return g.handle(h)
	}
	return g.handle(func(w http.ResponseWriter, r *http.Request) error {
		env, err := g.recognise(r)
		if err != nil {
			return unknown(w, r, err)
		}
		refusal := checkOpener(w, r, env)
		if errors.Is(refusal, errOtherAccount) {
			return unknown(w, r, refusal)
		} else if !env.User.May(g.needs) {
			refusal = errRole
		}
		admitted := g.handle(h)
		if refusal != nil {
			admitted = g.handle(func(http.ResponseWriter, *http.Request) error { return refusal })
		}
		admitted(w, r.WithContext(ui.WithEnv(r.Context(), env)))
		return nil
	})
}

// recognise adds the user to the request's environment.
func (s *server) recognise(r *http.Request) (env ui.Env, err error) {
	env, polls, secret := ui.In(r.Context()), r.Header.Get(pollHeader) != "", s.cookie(r, string(auth.Session))
	if secret == "" {
		return env, errSignedOut
	}
	env.User, err = s.vault.Authenticate(r.Context(), auth.Session, secret, !polls)
	// A session from the demo was had without proof, so it ends with the demo.
	if errors.Is(err, auth.ErrUnknownToken) || env.User.Kind == account.Demo && !s.demo {
		return ui.In(r.Context()), errSignedOut
	}
	if err == nil && !polls && env.User.May(account.Editor) {
		env.OpenRequests, err = s.reader.OpenRequests(r.Context())
	}
	if err == nil && !polls {
		env.Saved, err = s.readSaved(r.Context(), env)
	}
	return env, err
}
