package accounts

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
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

type loginView struct {
	*form.Form
	singleSignOn bool
	demo         []projections.Account
	needsSetUp   bool
	passwordsOff bool
}

func (s server) loginPage(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.Recognise(r); err == nil {
		http.Redirect(w, r, localURL(r.URL.Query().Get("next")), http.StatusSeeOther)
		return nil
	}
	return s.showLogin(w, r, url.Values{"next": {r.URL.Query().Get("next")}}, nil)
}

// showLogin says why a sign-in failed, if one did.
func (s server) showLogin(w http.ResponseWriter, r *http.Request, values url.Values, cause error) error {
	v := loginView{Form: form.Blank(r, values), singleSignOn: s.SSO != nil}
	status := form.Explain(s.Server, w, r, v.Form, cause)
	v.Summary = "login.failed"
	if cause != nil && status < http.StatusInternalServerError {
		s.LogRefusal(r, "sign-in")
	}

	hasAdmin, err := s.Reader.HasAdmin(r.Context())
	if err == nil && s.Demo {
		var list projections.AccountList
		list, err = s.Reader.Accounts(r.Context(), projections.AccountsQuery{Today: v.Env.Today, Kind: account.Demo})
		v.demo = list.Items
	}
	if err != nil {
		return err
	}
	policy, err := s.Vault.Policy(r.Context())
	if err != nil {
		return err
	}
	v.needsSetUp, v.passwordsOff = !hasAdmin && !s.Demo, policy.PasswordsOff()
	return page.Render(w, r, status, loginPage(v))
}

func (s server) login(w http.ResponseWriter, r *http.Request) error {
	values, err := page.Posted(r)
	if err != nil {
		return err
	}
	if form.OnlyRedraws(values) {
		return s.showLogin(w, r, values, nil)
	}
	return s.signIn(w, r, values, commands.SignIn{
		UserName: values.Get("name"), Password: values.Get("password"), Device: s.Cookie(r, string(auth.Device)),
	})
}

func (s server) loginToDemo(w http.ResponseWriter, r *http.Request) error {
	values, err := page.Posted(r)
	if err != nil {
		return err
	}
	id, err := uuid.Parse(values.Get("account"))
	if err != nil || !s.Demo {
		return page.StatusError(http.StatusNotFound)
	}
	return s.signIn(w, r, values, commands.DemoSignIn{AccountTarget: commands.AccountTarget{Account: id}})
}

func (s server) signIn(w http.ResponseWriter, r *http.Request, values url.Values, proof commands.Action) error {
	outcome, err := s.Commands.Do(r.Context(), proof)
	if err != nil {
		return s.showLogin(w, r, values, err)
	}
	s.KeepTokens(w, r, outcome.Tokens)
	http.Redirect(w, r, page.Onward(outcome.Tokens, localURL(values.Get("next"))), http.StatusSeeOther)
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
	if errors.Is(cause, page.ErrSignedOut) && r.ParseForm() == nil && r.PostForm.Has(ui.Opener) {
		return page.Redirect(w, r, "/login")
	}
	return cause
}

func (s server) logout(w http.ResponseWriter, r *http.Request) error {
	if err := s.Vault.SignOut(r.Context(), s.Cookie(r, string(auth.Session))); err != nil {
		return err
	}
	s.DropCookie(w, string(auth.Session))
	http.Redirect(w, r, "/login", http.StatusSeeOther)
	return nil
}

// signInsPerMinute is not tight, as an office may share one address. What stops guessing is the count of failures on each name.
const signInsPerMinute = 120
