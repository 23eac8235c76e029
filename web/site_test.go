package web_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/app"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
	"domicile/web"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// site is a register that is served on the loopback interface.
type site struct {
	*apptest.App
	t      *testing.T
	origin string
	log    logBook
	config web.Config
	pages  atomic.Pointer[http.Handler]
	detour atomic.Pointer[detour]
	users  map[account.Role]uuid.UUID
}

// detour stands between the network and the pages.
type detour func(w http.ResponseWriter, r *http.Request, pages http.Handler)

// serve starts an empty register. Its worker is not started.
func serve(t *testing.T, options ...apptest.Option) *site {
	t.Helper()
	t.Parallel()
	s := &site{t: t, users: map[account.Role]uuid.UUID{}}
	log := slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var realClock bool
	s.App = apptest.Open(t, append(options, func(c *app.Config) { c.Log, realClock = log, c.Backdate == nil })...)
	if realClock { // the seal knows no other
		apptest.Must(t, s.StartSealing(t.Context()))
	}

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if through := s.detour.Load(); through != nil {
			(*through)(w, r, proofread(t, *s.pages.Load()))
		} else {
			proofread(t, *s.pages.Load()).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.origin = server.URL
	s.configure(func(c *web.Config) {
		*c = web.Config{
			Commands: s.Commands, Reader: s.Reader, Office: s.Office, Vault: s.Vault, Importer: s.Importer, Repairer: s.Repairer, Uploads: s.Uploads,
			Worker: s.Worker, Metrics: s.Metrics, URL: s.parse(s.origin), Log: s.Log,
		}
	})
	return s
}

// configure restarts the pages with other settings.
func (s *site) configure(change func(*web.Config)) {
	change(&s.config)
	s.pages.Store(new(web.New(s.config)))
}

func (s *site) parse(link string) *url.URL {
	s.t.Helper()
	u, err := url.Parse(link)
	apptest.Must(s.t, err)
	return u
}

// user returns the site's account with a role, and makes it on first use. It has no record of its own.
func (s *site) user(role account.Role) uuid.UUID {
	s.t.Helper()
	if s.users[role] == uuid.Nil {
		s.users[role] = s.Do(commands.Invite{UserName: string(role), FullName: "Robin " + string(role), Role: string(role)}).ID
	}
	return s.users[role]
}

// employee makes the account of a registered person.
func (s *site) employee(person commands.Receipt) uuid.UUID {
	s.t.Helper()
	number := s.Person(person.Person).Numbers().Current
	return s.Do(commands.Invite{UserName: number, Role: string(account.Employee), Number: number}).ID
}

func (s *site) cookie(user uuid.UUID) *http.Cookie {
	return &http.Cookie{Name: "domicile_" + s.parse(s.origin).Port() + "_session", Value: s.Session(user)}
}

// stranger returns someone without a browser who is not signed in.
func (s *site) stranger() *client {
	s.t.Helper()
	jar, err := cookiejar.New(nil)
	apptest.Must(s.t, err)
	return &client{t: s.t, origin: s.origin, http: &http.Client{Jar: jar, Timeout: apptest.Patience}}
}

func (s *site) clientOf(user uuid.UUID) *client {
	s.t.Helper()
	c := s.stranger()
	c.http.Jar.SetCookies(s.parse(s.origin), []*http.Cookie{s.cookie(user)})
	return c
}

func (s *site) tabOf(user uuid.UUID) *browser.Tab {
	s.t.Helper()
	tab := browser.New(s.t, s.origin)
	tab.SetCookie(s.cookie(user))
	return tab
}

// client returns an editor without a browser.
func (s *site) client() *client { return s.clientOf(s.user(account.Editor)) }

// tab returns an editor at a browser.
func (s *site) tab() *browser.Tab { return s.tabOf(s.user(account.Editor)) }

// divertPosts sends submitted forms through a detour.
func (s *site) divertPosts(through detour) {
	s.detour.Store(new(detour(func(w http.ResponseWriter, r *http.Request, pages http.Handler) {
		if r.Method == http.MethodPost && r.URL.Path != "/address-fields" {
			through(w, r, pages)
		} else {
			pages.ServeHTTP(w, r)
		}
	})))
}

// recorded fails the test unless the events of all people have these types.
func (s *site) recorded(types ...string) {
	s.t.Helper()
	equal(s.t, "the recorded events", append([]string{}, types...), s.personEvents())
}

func (s *site) personEvents() []string {
	s.t.Helper()
	return s.Strings(`SELECT type FROM events WHERE stream_kind = 'person' ORDER BY position`)
}

func pathOf(r commands.Receipt) string { return "/people/" + r.Person.String() }

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

type logBook struct {
	mu    sync.Mutex
	lines bytes.Buffer
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(p)
}

func (l *logBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.String()
}
