package api

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"

	"domicile/domain/account"
	"domicile/internal/access"
	"domicile/internal/auth"
)

// Limits per minute and server. The first stops only a program that has run wild.
const (
	requestsPerToken  = 600_000
	guessesPerAddress = 600
)

// bearer is the name of the security scheme.
const bearer = "bearer"

func perMinute(limit int) *httprate.RateLimiter {
	return httprate.NewRateLimiter(limit, time.Minute, httprate.WithResponseHeaders(httprate.ResponseHeaders{RetryAfter: "Retry-After"}))
}

type userKey struct{}

func userOf(ctx context.Context) auth.User {
	user, _ := ctx.Value(userKey{}).(auth.User) // nobody may do nothing
	return user
}

// authenticate comes before routing, so that a stranger learns nothing, not even which paths exist.
func (s *server) authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != documentPath {
			user, err := s.identify(w, r)
			if err != nil {
				s.refuse(w, r, err)
				return
			}
			ctx := access.With(r.Context(), access.Of(user.Account, user.Access, s.today(r.Context())))
			r = r.WithContext(context.WithValue(ctx, userKey{}, user))
		}
		next.ServeHTTP(w, r)
	})
}

// identify counts only failures against an address, and never holds them against a valid
// token: otherwise one script with a revoked token would shut out its neighbours.
func (s *server) identify(w http.ResponseWriter, r *http.Request) (auth.User, error) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, bearer) || secret == "" {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return auth.User{}, errNoToken
	}
	user, err := s.Vault.Authenticate(r.Context(), auth.API, strings.TrimSpace(secret), true)
	switch {
	case errors.Is(err, auth.ErrUnknownToken):
		if s.guesses.OnLimit(w, r, clientAddress(r)) {
			return auth.User{}, errRate
		}
		s.logRefusal(r, "token")
		w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
		if s.Vault.Expired(r.Context(), strings.TrimSpace(secret)) {
			return auth.User{}, errOldToken
		}
		return auth.User{}, errBadToken
	case err == nil && s.requests.OnLimit(w, r, user.Token.String()):
		return auth.User{}, errRate
	default:
		return user, err
	}
}

func clientAddress(r *http.Request) string {
	peer, _, _ := net.SplitHostPort(r.RemoteAddr)
	return httprate.CanonicalizeIP(cmp.Or(middleware.GetClientIP(r.Context()), peer))
}

// needs names an operation's role in the document, which is also where [server.authorize] reads it.
func needs(role account.Role) []map[string][]string {
	return []map[string][]string{{bearer: {string(role)}}}
}

// authorize runs before the request is read. It refuses everyone an operation that names no role.
func (s *server) authorize(ctx huma.Context, next func(huma.Context)) {
	for _, requirement := range ctx.Operation().Security {
		if roles := requirement[bearer]; len(roles) == 1 && userOf(ctx.Context()).May(account.Role(roles[0])) {
			next(ctx)
			return
		}
	}
	r, w := humachi.Unwrap(ctx)
	s.logRefusal(r, "role")
	s.refuse(w, r, errForbidden)
}

// logRefusal writes the same line as the pages do. An invalid token is refused before it has a route.
func (s *server) logRefusal(r *http.Request, cause string) {
	s.Log.WarnContext(r.Context(), "access refused", "method", r.Method, "route", cmp.Or(chi.RouteContext(r.Context()).RoutePattern(), prefix),
		"cause", cause, "account", userOf(r.Context()).Account)
}
