package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/projections"
	"domicile/web/ui"
)

type loginView struct {
	*form
	singleSignOn bool
	demo         []projections.Account
	needsSetUp   bool
}

func (s *server) loginPage(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.recognise(r); err == nil {
		http.Redirect(w, r, localURL(r.URL.Query().Get("next")), http.StatusSeeOther)
		return nil
	}
	return s.showLogin(w, r, url.Values{"next": {r.URL.Query().Get("next")}}, nil)
}

// showLogin says why a sign-in failed, if one did.
func (s *server) showLogin(w http.ResponseWriter, r *http.Request, values url.Values, cause error) error {
	v := loginView{form: blankForm(r, values), singleSignOn: s.sso != nil}
	status := s.explain(w, r, v.form, cause)
	v.summary = "login.failed"
	if cause != nil && status < http.StatusInternalServerError {
		s.logRefusal(r, "sign-in")
	}

	hasAdmin, err := s.reader.HasAdmin(r.Context())
	if err == nil && s.demo {
		var list projections.AccountList
		list, err = s.reader.Accounts(r.Context(), projections.AccountsQuery{Today: v.env.Today, Kind: account.Demo})
		v.demo = list.Items
	}
	if err != nil {
		return err
	}
	v.needsSetUp = !hasAdmin && !s.demo
	return render(w, r, status, loginPage(v))
}

func (s *server) login(w http.ResponseWriter, r *http.Request) error {
	values, err := posted(r)
	if err != nil {
		return err
	}
	if onlyRedraws(values) {
		return s.showLogin(w, r, values, nil)
	}
	return s.signIn(w, r, values, commands.SignIn{
		UserName: values.Get("name"), Password: values.Get("password"), Device: s.cookie(r, string(auth.Device)),
	})
}

func (s *server) loginToDemo(w http.ResponseWriter, r *http.Request) error {
	values, err := posted(r)
	if err != nil {
		return err
	}
	id, err := uuid.Parse(values.Get("account"))
	if err != nil || !s.demo {
		return statusError(http.StatusNotFound)
	}
	return s.signIn(w, r, values, commands.DemoSignIn{AccountTarget: commands.AccountTarget{Account: id}})
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request, values url.Values, proof commands.Action) error {
	outcome, err := s.commands.Do(r.Context(), proof)
	if err != nil {
		return s.showLogin(w, r, values, err)
	}
	s.keepTokens(w, r, outcome.Tokens)
	http.Redirect(w, r, localURL(values.Get("next")), http.StatusSeeOther)
	return nil
}

// localURL keeps only path and query, so that no link can lead a user who signs in to another site.
func localURL(next string) string {
	u, err := url.Parse(cmp.Or(next, "/"))
	if err != nil {
		return "/"
	}
	return (&url.URL{Path: path.Clean("/" + u.Path), RawQuery: u.Query().Encode()}).String()
}

// loggedOutAlready answers a second tap, or a page that has outlived its session: the user has what they asked for.
func loggedOutAlready(w http.ResponseWriter, r *http.Request, cause error) error {
	if errors.Is(cause, errSignedOut) && r.ParseForm() == nil && r.PostForm.Has(ui.Opener) {
		return redirect(w, r, "/login")
	}
	return cause
}

func (s *server) logout(w http.ResponseWriter, r *http.Request) error {
	if err := s.vault.SignOut(r.Context(), s.cookie(r, string(auth.Session))); err != nil {
		return err
	}
	s.dropCookie(w, string(auth.Session))
	http.Redirect(w, r, "/login", http.StatusSeeOther)
	return nil
}
