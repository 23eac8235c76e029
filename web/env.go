package web

import (
	"context"
	"net/http"

	"domicile/web/i18n"
	"domicile/web/ui"
)

const languageCookie = "domicile_language"

// withEnv picks the language: the user's own choice, else the office's, else the browser's.
// ?lang= on any page makes that choice.
func (s *server) withEnv(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		here, query := *r.URL, r.URL.Query()
		chosen := query.Get("lang")
		if chosen != "" {
			chosen = i18n.For(chosen).Language()
			http.SetCookie(w, &http.Cookie{
				Name: languageCookie, Value: chosen, Path: "/", MaxAge: 365 * 24 * 60 * 60, HttpOnly: true, SameSite: http.SameSiteLaxMode,
			})
			query.Del("lang")
			here.RawQuery = query.Encode()
		} else if cookie, err := r.Cookie(languageCookie); err == nil {
			chosen = cookie.Value
		}

		office := s.office.Settings(r.Context())
		next.ServeHTTP(w, r.WithContext(ui.WithEnv(r.Context(), ui.Env{
			Locale: i18n.For(chosen, office.Language, r.Header.Get("Accept-Language")),
			URL:    &here, Zone: office.Zone, Today: office.Today, Country: office.Country,
		})))
	})
}

func t(ctx context.Context, key string, pairs ...string) string {
	return ui.In(ctx).Text(key, pairs...)
}
