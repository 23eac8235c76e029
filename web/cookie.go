package web

import (
	"net/http"
	"time"

	"domicile/internal/auth"
)

func (s *server) secure() bool { return s.url.Scheme == "https" }

// cookieName holds the port, because browsers share cookies between the ports of a host.
// The prefix keeps other hosts of the same domain from setting one.
func (s *server) cookieName(purpose string) string {
	name := join("_", "domicile", s.url.Port(), purpose)
	if s.secure() {
		return "__Host-" + name
	}
	return name
}

func (s *server) cookie(r *http.Request, purpose string) string {
	cookie, err := r.Cookie(s.cookieName(purpose))
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie makes one that ends with the browser if life is zero.
func (s *server) setCookie(w http.ResponseWriter, purpose, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(purpose), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: s.secure(), SameSite: http.SameSiteLaxMode,
	})
}

func (s *server) dropCookie(w http.ResponseWriter, purpose string) {
	s.setCookie(w, purpose, "", -time.Second)
}

// keepTokens gives the browser those tokens that are meant for it. A session that it had before ends.
func (s *server) keepTokens(w http.ResponseWriter, r *http.Request, tokens []auth.Token) {
	for _, token := range tokens {
		switch token.Kind {
		case auth.Session:
			if err := s.vault.SignOut(r.Context(), s.cookie(r, string(auth.Session))); err != nil {
				s.logFailure(r, err)
			}
			s.setCookie(w, string(token.Kind), token.Secret, 0)
		case auth.Device:
			s.setCookie(w, string(token.Kind), token.Secret, auth.DeviceLife)
		default:
		}
	}
}
