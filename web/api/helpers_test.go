package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
	"domicile/web/api"
)

// Every person, address and program in these tests is invented.
const (
	bonn = `{"street":"Lindenweg 1","postal_code":"53111","city":"Bonn","country":"DE"}`
	kiel = `{"street":"Hafenstraße 2","postal_code":"24103","city":"Kiel","country":"DE"}`
	ulm  = `{"street":"Am Münster 3","postal_code":"89073","city":"Ulm","country":"DE"}`

	nobody = "00000000-0000-7000-8000-000000000001"
)

func TestMain(m *testing.M) { apptest.Main(m) }

// client calls the API of a register of its own, and checks every answer against the OpenAPI document.
type client struct {
	*apptest.App
	t       *testing.T
	handler http.Handler
	log     *bytes.Buffer
	header  http.Header
}

// open holds an admin's token. Its today is 15 June 2026, and its worker is stopped.
func open(t *testing.T) client {
	t.Parallel()
	a, log := apptest.Open(t, apptest.On("2026-06-15")), &bytes.Buffer{}
	handler := api.New(api.Config{
		Commands: a.Commands, Reader: a.Reader, Office: a.Office, Vault: a.Vault, Importer: a.Importer, Repairer: a.Repairer, Worker: a.Worker, Metrics: a.Metrics,
		Log: slog.New(slog.NewTextHandler(log, nil)),
	})
	c := client{App: a, t: t, handler: handler, log: log, header: http.Header{"Content-Type": {"application/json"}}}
	return c.as(account.Admin)
}

func (c client) token(role account.Role) string {
	return c.Do(commands.CreateToken{Program: string(role) + "-script", Role: string(role)}).Tokens[0].Secret
}

func (c client) as(role account.Role) client  { return c.bearing(c.token(role)) }
func (c client) bearing(secret string) client { return c.with("Authorization", "Bearer "+secret) }
func (c client) keyed(key string) client      { return c.with("Idempotency-Key", key) }

func (c client) with(header, value string) client {
	c.header = c.header.Clone()
	c.header.Set(header, value)
	return c
}

func (c client) in(t *testing.T) client {
	c.t, c.App = t, c.In(t)
	return c
}

func (c client) get(path string) answer {
	c.t.Helper()
	return c.call(http.MethodGet, path, "")
}

func (c client) post(path, body string) answer {
	c.t.Helper()
	return c.call(http.MethodPost, path, body)
}

func (c client) call(method, path, body string) answer {
	c.t.Helper()
	r, w := httptest.NewRequestWithContext(c.t.Context(), method, "/api/v1"+path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header = c.header
	c.handler.ServeHTTP(w, r)
	a := answer{ResponseRecorder: w, t: c.t, to: method + " " + path}
	if w.Header().Get("Content-Disposition") != "" {
		a.json = w.Body.String() // the document calls a file a string
	} else if err := json.Unmarshal(w.Body.Bytes(), &a.json); err != nil || strings.Contains(w.Body.String(), "⟦") {
		c.t.Fatalf("%s is not JSON, or lacks a text: %d %s", a.to, w.Code, w.Body)
	}
	a.checkAgainstDocument(method, r.URL.Path)
	return a
}

// register returns the path of a new person who has lived in Bonn all along.
func (c client) register(family string) string {
	c.t.Helper()
	return "/people/" + c.Register("Ada", family, apptest.Bonn).Person.String()
}

type answer struct {
	*httptest.ResponseRecorder
	t    *testing.T
	to   string
	json any
}

// at follows a path such as items.0.id. It joins what a * finds with spaces.
func (a answer) at(path string) string { return find(a.json, strings.Split(path, ".")) }

func find(value any, path []string) string {
	if len(path) == 0 {
		if text, ok := value.(string); ok {
			return text
		}
		encoded, _ := json.Marshal(value) // it came from JSON
		return string(encoded)
	}
	switch value := value.(type) {
	case map[string]any:
		if field, ok := value[path[0]]; ok {
			return find(field, path[1:])
		}
	case []any:
		var found []string
		for i, item := range value {
			if path[0] == "*" || path[0] == strconv.Itoa(i) {
				found = append(found, find(item, path[1:]))
			}
		}
		return strings.Join(found, " ")
	}
	return "(absent)"
}

// is checks the status, and facts written as path=value.
func (a answer) is(status int, facts ...string) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("%s: got %d, want %d: %s", a.to, a.Code, status, a.Body)
	}
	for _, fact := range facts {
		if path, want, _ := strings.Cut(fact, "="); a.at(path) != want {
			a.t.Errorf("%s: %s is %q, want %q: %s", a.to, path, a.at(path), want, a.Body)
		}
	}
	return a
}

func (a answer) hasHeader(name, want string) {
	a.t.Helper()
	if got := strings.Join(a.Header().Values(name), ", "); got != want {
		a.t.Errorf("%s: %s is %q, want %q", a.to, name, got, want)
	}
}

func moveBody(version int, address, on string) string {
	return fmt.Sprintf(`{"version":%d,"address":%s,"on":%q}`, version, address, on)
}
