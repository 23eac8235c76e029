package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"domicile/internal/platform/site"
	"domicile/web/internal/deadline"
	"domicile/web/internal/imports"
	"domicile/web/internal/page"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// requestsPerMinute is how many one client may send. An office may share one address, so it is not tight.
const requestsPerMinute = 30_000

func (s server) securityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // URLs hold search words and one-time links
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		if s.Secure() {
			h.Set("Strict-Transport-Security", "max-age=31536000; includeSubDomains")
		}
		next.ServeHTTP(w, r)
	})
}

// clientAddress believes X-Forwarded-For only from the named proxies.
func (s server) clientAddress() func(http.Handler) http.Handler {
	if len(s.Proxies) == 0 {
		return middleware.ClientIPFromRemoteAddr
	}
	prefixes := make([]string, len(s.Proxies))
	for i, proxy := range s.Proxies {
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
func (s server) frontDoor(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := netip.ParseAddrPort(r.RemoteAddr)
		byProxy := slices.ContainsFunc(s.Proxies, func(p netip.Prefix) bool { return p.Contains(peer.Addr().Unmap()) })
		// Otherwise another site could read pages through a name of its own that resolves to this machine.
		local := !s.Secure() && site.IsLoopback((&url.URL{Host: r.Host}).Hostname())
		if r.TLS != nil || byProxy || local {
			next.ServeHTTP(w, r)
			return
		}
		s.Refuse(http.StatusForbidden)(w, r)
	})
}

// sameOrigin refuses forms that another site submits.
func (s server) sameOrigin(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	_ = protection.AddTrustedOrigin(s.URL.String()) // a proxy may rewrite the host; the URL is an origin
	protection.SetDenyHandler(s.Handle(func(_ http.ResponseWriter, r *http.Request) error {
		s.LogRefusal(r, "origin")
		return page.StatusError(http.StatusForbidden)
	}))
	return protection.Handler(next)
}

// limits bounds a request's time and size, and refuses a query that is not text.
func (s server) limits(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if query, err := url.QueryUnescape(r.URL.RawQuery); err != nil || !utf8.ValidString(query) || strings.ContainsRune(query, 0) {
			s.Refuse(http.StatusBadRequest)(w, r)
			return
		}
		limit := int64(page.MaxBody)
		if r.URL.Path == page.UploadPath {
			limit = imports.MaxUpload
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		// A form arrives before the clock starts, and before long work takes a place for it.
		if r.Method == http.MethodPost && r.URL.Path != page.UploadPath {
			if _, err := page.Posted(r); err != nil {
				s.Refuse(page.StatusOf(err))(w, r)
				return
			}
		}
		ctx, cancel := deadline.Set(r.Context(), w, requestLimit)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}
