package web_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/commands"
	"domicile/internal/app"
	"domicile/internal/apptest"
	"domicile/internal/browser"
	"domicile/web"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// site is a register that is served on the loopback interface.
type site struct {
	*apptest.App
	t      *testing.T
	origin string
	log    logBook
	detour atomic.Pointer[detour]
}

// detour stands between the network and the pages.
type detour func(w http.ResponseWriter, r *http.Request, pages http.Handler)

// serve starts an empty register. Its worker is not started.
func serve(t *testing.T, options ...apptest.Option) *site {
	t.Helper()
	t.Parallel()
	s := &site{t: t}
	log := slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	var realClock bool
	s.App = apptest.Open(t, append(options, func(c *app.Config) { c.Log, realClock = log, c.Backdate == nil })...)
	if realClock { // the seal knows no other
		apptest.Must(t, s.StartSealing(t.Context()))
	}

	pages := web.New(web.Config{Commands: s.Commands, Reader: s.Reader, Office: s.Office, Log: s.Log})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if through := s.detour.Load(); through != nil {
			(*through)(w, r, pages)
		} else {
			pages.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.origin = server.URL
	return s
}

// client returns an editor without a browser.
func (s *site) client() *client {
	s.t.Helper()
	jar, err := cookiejar.New(nil)
	apptest.Must(s.t, err)
	return &client{t: s.t, origin: s.origin, http: &http.Client{Jar: jar, Timeout: apptest.Patience}}
}

// tab returns an editor at a browser.
func (s *site) tab() *browser.Tab {
	s.t.Helper()
	return browser.New(s.t, s.origin)
}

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
