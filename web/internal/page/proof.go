package page

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/web/ui"
)

// Where a second factor is asked for, and where one is set up.
const (
	CodePath        = "/login/code"
	SetUpFactorPath = "/account/set-up-second-factor"
)

// againField is the password with which a stale session sends a form once more.
const againField = "own_password"

// ErrNoFactor means that the user's role needs a second factor, which they have yet to set up.
var ErrNoFactor = errors.New("the account lacks a second factor")

// proofRules say what some routes need of a session beside its role.
type proofRules struct {
	fresh        bool
	beforeFactor bool
	harmless     func(url.Values) bool // may be nil
}

// Fresh adds routes that manage accounts. A post to one asks for the password if that was given a while ago, and then goes on.
func (g Gate) Fresh() Gate {
	g.proof.fresh = true
	return g
}

// Sparing adds routes that change nothing for some posts, so that [Gate.Fresh] need not ask.
func (g Gate) Sparing(harmless func(url.Values) bool) Gate {
	g.proof.harmless = harmless
	return g
}

// BeforeSecondFactor adds the only routes that are open to someone who must first set one up.
func (g Gate) BeforeSecondFactor() Gate {
	g.proof.beforeFactor = true
	return g
}

// checkFactor also lowers the role of whoever lacks their second factor, so that the frame of a page shows them nothing.
func (p proofRules) checkFactor(env *ui.Env) error {
	switch {
	case !env.User.Proof.LacksFactor:
		return nil
	case !p.beforeFactor:
		return ErrNoFactor
	}
	env.User.Role = account.Employee
	return nil
}

// askingAgain holds back the post of a stale session, in a page that sends it again together with the password.
func (g Gate) askingAgain(h Handler) Handler {
	if !g.proof.fresh {
		return h
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		if r.Method != http.MethodPost {
			return h(w, r)
		}
		held, err := Posted(r)
		if err != nil {
			return err
		}
		user, password, asked := ui.In(r.Context()).User, held.Get(againField), held.Has(againField)
		held.Del(againField)
		switch {
		case !user.Proof.Stale, !asked && g.proof.harmless != nil && g.proof.harmless(held):
			return h(w, r)
		case !asked || held.Has("lang"):
			held.Del("lang")
			return Render(w, r, http.StatusUnauthorized, askAgainPage(held, &ui.Form{}))
		}
		if err := g.Commands.ConfirmPassword(r.Context(), user, password); err != nil {
			status, text := g.whyNotConfirmed(w, r, err)
			return Render(w, r, status, askAgainPage(held, &ui.Form{Notes: []ui.Note{{Field: againField, Text: text}}}))
		}
		return h(w, r)
	}
}

func (s *Server) whyNotConfirmed(w http.ResponseWriter, r *http.Request, cause error) (status int, text string) {
	env := ui.In(r.Context())
	if refusal, ok := errors.AsType[domain.Refusal](cause); ok {
		s.LogRefusal(r, "sign-in")
		return http.StatusUnprocessableEntity, env.Problem(refusal[0])
	}
	if early, ok := errors.AsType[*auth.WaitError](cause); ok {
		w.Header().Set("Retry-After", strconv.Itoa(int(early.Wait.Seconds())))
		return http.StatusTooManyRequests, env.Problem(domain.Problem{Code: "sign_in.wait", Hint: WaitWords(env, early.Wait)})
	}
	class := classOf(cause)
	if class.Logged() {
		s.LogFailure(r, cause)
	}
	return class.Status, env.Text("error."+class.Code+".text") + " " + env.Text("error.typing_kept")
}

// Onward leads to a page, by way of the code if the tokens of a sign-in ask for one.
func Onward(tokens []auth.Token, location string) string {
	if slices.ContainsFunc(tokens, func(t auth.Token) bool { return t.Kind == auth.Challenge }) {
		return CodePath + "?next=" + url.QueryEscape(location)
	}
	return location
}

// Issuer is the provider of single sign-on, or empty.
func (s *Server) Issuer() string {
	if s.SSO == nil {
		return ""
	}
	return s.SSO.Issuer
}
