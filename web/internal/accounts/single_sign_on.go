package accounts

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/sso"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// attemptCookie ties the provider's answer to the browser that asked, and remembers where its user was going.
const (
	attemptCookie = "attempt"
	attemptLife   = 10 * time.Minute
)

func (s server) beginSingleSignOn(w http.ResponseWriter, r *http.Request) error {
	if s.SSO == nil {
		return page.StatusError(http.StatusNotFound)
	}
	next := localURL(r.URL.Query().Get("next"))
	provider, attempt, err := s.SSO.Begin(r.Context())
	if err != nil {
		return s.singleSignOnFailed(w, r, next, err)
	}
	s.SetCookie(w, attemptCookie, attempt+"."+base64.RawURLEncoding.EncodeToString([]byte(next)), attemptLife)
	http.Redirect(w, r, provider, http.StatusSeeOther)
	return nil
}

func (s server) finishSingleSignOn(w http.ResponseWriter, r *http.Request) error {
	if s.SSO == nil {
		return page.StatusError(http.StatusNotFound)
	}
	attempt, encoded, _ := strings.Cut(s.Cookie(r, attemptCookie), ".")
	next, _ := base64.RawURLEncoding.DecodeString(encoded) // a damaged one leads to the start page
	s.DropCookie(w, attemptCookie)
	user, err := s.SSO.Finish(r.Context(), attempt, r.URL.Query())
	if err != nil {
		return s.singleSignOnFailed(w, r, string(next), err)
	}
	if user.Doubt != "" {
		s.Log.WarnContext(r.Context(), "single sign-on: the e-mail address is not trusted", "cause", user.Doubt)
	}
	proof := commands.SingleSignOn{Identity: user.Identity, FullName: user.FullName, Email: user.Email}
	if proof.OnRecord, err = s.Reader.EmailOnRecord(r.Context(), user.Email); proof.OnRecord {
		proof.Person, err = s.Reader.PersonWithEmail(r.Context(), user.Email, ui.In(r.Context()).Today)
	}
	if err != nil {
		return fmt.Errorf("single sign-on: %w", err)
	}
	return s.signIn(w, r, url.Values{"next": {string(next)}}, proof)
}

func (s server) singleSignOnFailed(w http.ResponseWriter, r *http.Request, next string, cause error) error {
	code := "sso.unfinished"
	if errors.Is(cause, sso.ErrDenied) {
		code = "sso.denied"
		s.Log.WarnContext(r.Context(), "single sign-on: not allowed by the provider", "error", cause)
	} else if !errors.Is(cause, sso.ErrUnfinished) {
		code = "sso.failed"
		s.LogFailure(r, cause)
	}
	if errors.Is(cause, context.DeadlineExceeded) {
		code = "sso.silent"
	}
	return s.showLogin(w, r, url.Values{"next": {next}}, domain.Refusal{{Code: code}})
}
