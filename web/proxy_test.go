package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"domicile/internal/sso"
	"domicile/internal/testing/browser"
	"domicile/web"
)

var loopbackProxy = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

// encrypted are the two ways to put a site on a network. Each returns the server that users reach.
var encrypted = map[string]func(s *site) *httptest.Server{
	"with a certificate": func(s *site) *httptest.Server {
		return s.front(nil, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*s.pages.Load()).ServeHTTP(w, r) }))
	},
	// Like nginx unless it is told otherwise, it sends the inner host name.
	"behind a proxy": func(s *site) *httptest.Server {
		inner := s.parse(s.origin)
		return s.front(loopbackProxy, &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(inner)
			r.SetXForwarded()
		}})
	},
}

// front ends TLS, and becomes the site's public URL.
func (s *site) front(proxies []netip.Prefix, pages http.Handler) *httptest.Server {
	front := httptest.NewUnstartedServer(pages)
	front.EnableHTTP2 = true
	front.StartTLS()
	s.t.Cleanup(front.Close)
	s.configure(func(c *web.Config) {
		c.URL, c.Proxies = s.parse(front.URL), proxies
		if c.SSO != nil {
			c.SSO = &sso.Provider{Issuer: c.SSO.Issuer, ClientID: c.SSO.ClientID, ClientSecret: c.SSO.ClientSecret, Site: c.URL}
		}
	})
	return front
}

func (s *site) strangerAt(front *httptest.Server) *client {
	c := s.stranger()
	c.origin, c.http.Transport = front.URL, front.Client().Transport
	return c
}

func TestSigningInOverTLS(t *testing.T) {
	for name, encrypt := range encrypted {
		t.Run(name, func(t *testing.T) {
			s, provider := withProvider(t)
			s.robinJoins()
			front := encrypt(s)
			robin := s.strangerAt(front).staying()
			signIn := func(origin string) *page {
				body := url.Values{"name": {"robin"}, "password": {password}, "next": {"/people?q=ada"}}.Encode()
				return robin.send(http.MethodPost, "/login", body, "Origin", origin)
			}

			equal(t, "where a stranger is sent", "/login?next=%2Fpeople", robin.get("/people").is(http.StatusSeeOther).header.Get("Location"))
			signIn("https://elsewhere.example").is(http.StatusForbidden)
			answer := signIn(front.URL).is(http.StatusSeeOther)

			equal(t, "where the user is sent", "/people?q=ada", answer.header.Get("Location"))
			equal(t, "HSTS", "max-age=31536000; includeSubDomains", answer.header.Get("Strict-Transport-Security"))
			equal(t, "the number of cookies", 2, len(answer.header.Values("Set-Cookie")))
			for _, line := range answer.header.Values("Set-Cookie") {
				if c, err := http.ParseSetCookie(line); err != nil || !strings.HasPrefix(c.Name, "__Host-") || !c.Secure || !c.HttpOnly {
					t.Errorf("unsafe cookie %q, error %v", line, err)
				}
			}
			robin.open("/people?q=ada").shows("Quill")
			robin.send(http.MethodPost, "/logout", "", "Origin", front.URL).is(http.StatusSeeOther)
			robin.get("/people").is(http.StatusSeeOther)

			provider.QueueUser(&mockoidc.MockUser{Subject: "ada", Email: "ada@example.org", EmailVerified: true})
			s.strangerAt(front).open("/login/sso?next=/me").shows("Lindenweg 1")
		})
	}
}

// Only a browser enforces the rules of __Host- cookies, and says by itself where a form comes from.
func TestBrowserSignsInOverTLS(t *testing.T) {
	for name, encrypt := range encrypted {
		t.Run(name, func(t *testing.T) {
			s := serve(t)
			s.robinJoins()
			tab := browser.New(t, encrypt(s).URL)
			tab.AcceptTestCertificate()

			tab.Open("/account")
			tab.Fill("User name", "robin")
			tab.Fill("Password", password)
			tab.Submit("Sign in")

			tab.Expect("My account", "This browser")
			equal(t, "the page after signing in", "/account", tab.Path())
		})
	}
}

func TestAPortInXForwardedForIsIgnored(t *testing.T) {
	for name, c := range map[string]struct{ flooder, other string }{
		"IPv4":        {"192.0.2.7:%d", "192.0.2.8:51234"},
		"IPv6":        {"[2001:db8:1::7]:%d", "[2001:db8:2::7]"},
		"two proxies": {"198.51.100.1, 192.0.2.7:%[1]d, 127.0.0.1:%[1]d", "198.51.100.1, 192.0.2.8:1, 127.0.0.1:1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t)
			s.configure(func(c *web.Config) { c.Proxies = loopbackProxy })
			user := s.stranger()
			from := func(address string) *page { return user.get("/welcome/NONE", "X-Forwarded-For", address) }

			last := from(c.other)
			// The count slides over two minutes, so up to twice the limit may pass.
			for port := 51000; port < 51250 && last.status != http.StatusTooManyRequests; port++ {
				last = from(fmt.Sprintf(c.flooder, port))
			}

			last.is(http.StatusTooManyRequests)
			from(c.other).shows("This link no longer works")
		})
	}
}
