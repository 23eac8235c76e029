package accounts

import (
	"errors"
	"net/http"
	"net/url"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/auth"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

func (s server) codePage(w http.ResponseWriter, r *http.Request) error {
	next := r.URL.Query().Get("next")
	if _, err := s.Vault.Find(r.Context(), auth.Challenge, s.Cookie(r, string(auth.Challenge))); errors.Is(err, auth.ErrUnknownToken) {
		return page.Redirect(w, r, localURL(next)) // which asks for the password, unless the sign-in is finished
	} else if err != nil {
		return err
	}
	return s.askForCode(w, r, url.Values{"next": {next}}, nil)
}

func (s server) enterCode(w http.ResponseWriter, r *http.Request) error {
	values, err := page.Posted(r)
	if err != nil {
		return err
	}
	if form.OnlyRedraws(values) {
		return s.askForCode(w, r, values, nil)
	}
	outcome, err := s.Commands.Do(r.Context(), commands.EnterCode{
		Challenge: s.Cookie(r, string(auth.Challenge)), Code: values.Get("code"), Device: s.Cookie(r, string(auth.Device)),
	})
	if errors.Is(err, auth.ErrUnknownToken) {
		if _, err := s.Recognise(r); err != nil {
			return s.showLogin(w, r, url.Values{"next": values["next"]}, domain.Refusal{{Code: "code.late"}})
		}
	} else if err != nil {
		values.Del("code")
		return s.askForCode(w, r, values, err)
	}
	s.KeepTokens(w, r, outcome.Tokens)
	s.DropCookie(w, string(auth.Challenge))
	return page.Redirect(w, r, localURL(values.Get("next")))
}

func (s server) askForCode(w http.ResponseWriter, r *http.Request, values url.Values, cause error) error {
	f := form.Blank(r, values)
	status := form.Explain(s.Server, w, r, f, cause)
	if early, ok := errors.AsType[*auth.WaitError](cause); ok {
		f.Notes = nil // they speak of passwords
		f.Note(domain.Problem{Code: "code.wait", Hint: page.WaitWords(f.Env, early.Wait)})
	}
	if cause != nil && status < http.StatusInternalServerError {
		s.LogRefusal(r, "code")
	}
	return page.Render(w, r, status, codePage(f))
}
