package bench_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/web"
)

// clerk is signed in to the pages, over loopback.
type clerk struct {
	b             *testing.B
	site, session string
}

func pages(a *apptest.App) http.Handler {
	return web.New(web.Config{
		Commands: a.Commands, Reader: a.Reader, Office: a.Office, Vault: a.Vault, Metrics: a.Metrics, Worker: a.Worker,
		URL: &url.URL{Scheme: "http", Host: "127.0.0.1"},
	})
}

func newSession(a *apptest.App) string {
	return a.Session(a.Do(commands.Invite{UserName: "clerk-" + strings.ToLower(rand.Text()), Role: "editor"}).ID)
}

func newClerk(b *testing.B, a *apptest.App) clerk {
	server := httptest.NewServer(pages(a))
	b.Cleanup(server.Close)
	return clerk{b, server.URL, "domicile_session=" + newSession(a)}
}

func (c clerk) get(path string) []byte {
	answer, err := c.ask(http.MethodGet, path, nil)
	apptest.Must(c.b, err)
	return answer
}

// ask sends a form as the pages' script does.
func (c clerk) ask(method, path string, form url.Values) ([]byte, error) {
	request, err := http.NewRequestWithContext(c.b.Context(), method, c.site+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cookie", c.session)
	if form != nil {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("Accept", "application/json")
	}
	response, err := http.DefaultTransport.RoundTrip(request) // which follows no redirect to the sign-in page
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return io.ReadAll(response.Body)
}

func (c clerk) submit(m move) ([]byte, error) {
	a := m.Address
	return c.ask(http.MethodPost, fmt.Sprint("/people/", m.Person, "/move"), url.Values{
		"key": {rand.Text()}, "version": {fmt.Sprint(m.Version)}, "on": {m.On.String()},
		"street": {a.Street}, "postal_code": {a.PostalCode}, "city": {a.City}, "country": {a.Country},
	})
}
