package faults_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// remote is a server as its users reach it. It is safe in any goroutine.
type remote struct {
	origin atomic.Pointer[string] // nil while there is no server
	client *http.Client
}

func newRemote(t testing.TB) *remote {
	transport := &http.Transport{MaxIdleConnsPerHost: 256}
	t.Cleanup(transport.CloseIdleConnections)
	return &remote{client: &http.Client{Transport: transport, Timeout: apptest.Patience}}
}

// user is an editor, with a token for the API and a session for the pages.
type user struct{ token, session string }

func newUser(a *apptest.App, name string) user {
	return user{
		token:   a.Do(commands.CreateToken{Program: name + "-script", Role: "editor"}).Tokens[0].Secret,
		session: a.Session(a.Do(commands.Invite{UserName: name, Role: "editor"}).ID),
	}
}

// reply has the status 0 if none came.
type reply struct {
	status int
	body   string
}

func (r reply) ok() bool { return r.status == http.StatusOK || r.status == http.StatusCreated }

// open says that the request may or may not have been carried out.
func (r reply) open() bool { return r.status == 0 || r.status == http.StatusServiceUnavailable }

func (r reply) Error() string { return fmt.Sprintf("status %d: %.500s", r.status, r.body) }

func (r *remote) request(ctx context.Context, as user, method, path string, header http.Header, body []byte) reply {
	origin := r.origin.Load()
	if origin == nil {
		return reply{body: "the server is away"}
	}
	request, err := http.NewRequestWithContext(ctx, method, *origin+path, bytes.NewReader(body))
	if err != nil {
		return reply{body: err.Error()}
	}
	request.Header = header
	header.Set("Authorization", "Bearer "+as.token)
	header.Set("Cookie", "domicile_"+request.URL.Port()+"_session="+as.session)
	response, err := r.client.Do(request)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	return reply{response.StatusCode, string(text)}
}

func (r *remote) get(ctx context.Context, as user, path string) reply {
	return r.request(ctx, as, http.MethodGet, path, http.Header{}, nil)
}

// submit sends a page's form as a browser without JavaScript does, and returns the page that follows.
func (r *remote) submit(ctx context.Context, as user, path string, fields url.Values) reply {
	return r.request(ctx, as, http.MethodPost, path, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, []byte(fields.Encode()))
}

// post sends a form's command to the API. As in [trial.send], the key doubles as the reason.
func (r *remote) post(ctx context.Context, as user, f form) answer {
	options, path, command := commands.Options{Reason: f.key, AcceptWarnings: true}, "/api/v1/people", f.command
	switch c := command.(type) {
	case commands.RegisterPerson:
		c.Options = options
		command = c
	case commands.MovePerson:
		c.Options = options
		command, path = c, path+"/"+c.Person.String()+"/move"
	}
	body, err := json.Marshal(command)
	if err != nil {
		return answer{err: err}
	}
	got := r.request(ctx, as, http.MethodPost, path, http.Header{"Content-Type": {"application/json"}, "Idempotency-Key": {f.key}}, body)
	if got.open() {
		return answer{err: fmt.Errorf("%w: %w", commands.ErrUnconfirmed, got)}
	} else if !got.ok() {
		return answer{err: got}
	}
	var receipt struct {
		Person     uuid.UUID `json:"person_id"`
		Version    int       `json:"version"`
		Position   int64     `json:"position"`
		RecordedAt time.Time `json:"recorded_at"`
	}
	err = json.Unmarshal([]byte(got.body), &receipt)
	return answer{commands.Receipt(receipt), err}
}

// status is that of a failed answer from the API.
func (a answer) status() int {
	got, _ := errors.AsType[reply](a.err)
	return got.status
}
