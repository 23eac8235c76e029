package web

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/go-chi/httprate"

	"domicile/internal/platform/site"
	"domicile/web/internal/deadline"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// How many requests one client may send. An office may share one address, so neither is tight:
// what stops guessing is the count of failures on each name.
const (
	requestsPerMinute = 30_000
	signInsPerMinute  = 120
)

func (s *server) securityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // URLs hold search words and one-time links
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		if s.secure() {
			h.Set("Strict-Transport-Security", "max-age=31536000; includeSubDomains")
		}
		next.ServeHTTP(w, r)
	})
}

// clientAddress believes X-Forwarded-For only from the named proxies.
func (s *server) clientAddress() func(http.Handler) http.Handler {
	if len(s.proxies) == 0 {
		return middleware.ClientIPFromRemoteAddr
	}
	prefixes := make([]string, len(s.proxies))
	for i, proxy := range s.proxies {
		prefixes[i] = proxy.String()
	}
	return chi.Chain(withoutForwardedPorts, middleware.ClientIPFromXFF(prefixes...)).Handler
}

// withoutForwardedPorts leaves bare addresses in X-Forwarded-For. Some proxies, such as Azure's, add the client's port.
func withoutForwardedPorts(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		for i, hop := range hops {
			hop = strings.TrimSpace(hop)
			if host, _, err := net.SplitHostPort(hop); err == nil {
				hop = host
			}
			hops[i] = strings.Trim(hop, "[]")
		}
		r.Header.Set("X-Forwarded-For", strings.Join(hops, ","))
		next.ServeHTTP(w, r)
	})
}

// frontDoor refuses a request that comes by a way that the operator did not mean to open.
func (s *server) frontDoor(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		byProxy := slices.ContainsFunc(s.proxies, func(p netip.Prefix) bool { return p.Contains(peer.Addr().Unmap()) })
		// Otherwise another site could read pages through a name of its own that resolves to this machine.
		local := !s.secure() && site.IsLoopback((&url.URL{Host: r.Host}).Hostname())
		if r.TLS != nil || byProxy || local {
			next.ServeHTTP(w, r)
			return
		}
		s.refuse(http.StatusForbidden)(w, r)
	})
}

func (s *server) perClient(perMinute int) func(http.Handler) http.Handler {
	return httprate.LimitBy(perMinute, time.Minute,
		func(r *http.Request) (string, error) {
			return httprate.CanonicalizeIP(middleware.GetClientIP(r.Context())), nil
		},
		httprate.WithLimitHandler(s.refuse(http.StatusTooManyRequests)),
		httprate.WithResponseHeaders(httprate.ResponseHeaders{RetryAfter: "Retry-After"}))
}

// sameOrigin refuses forms that another site submits.
func (s *server) sameOrigin(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	_ = protection.AddTrustedOrigin(s.url.String()) // a proxy may rewrite the host; the URL is an origin
	protection.SetDenyHandler(s.handle(func(_ http.ResponseWriter, r *http.Request) error {
		s.logRefusal(r, "origin")
		return statusError(http.StatusForbidden)
	}))
	return protection.Handler(next)
}

// limits bounds a request's time and size, and refuses a query that is not text.
func (s *server) limits(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if query, err := url.QueryUnescape(r.URL.RawQuery); err != nil || !utf8.ValidString(query) || strings.ContainsRune(query, 0) {
			s.refuse(http.StatusBadRequest)(w, r)
			return
		}
		limit := int64(maxBody)
		if r.URL.Path == uploadPath {
			limit = maxUpload
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		// A form arrives before the clock starts, and before long work takes a place for it.
		if r.Method == http.MethodPost && r.URL.Path != uploadPath {
			if _, err := posted(r); err != nil {
				s.refuse(statusOf(err))(w, r)
				return
			}
		}
		ctx, cancel := deadline.Set(r.Context(), w, requestLimit)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// posted returns the fields of a submitted form.
func posted(r *http.Request) (url.Values, error) {
	err := r.ParseForm()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, statusError(http.StatusRequestEntityTooLarge)
	} else if err != nil {
		return nil, statusError(http.StatusBadRequest)
	}
	return r.PostForm, nil
}
