package sso

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"
)

// Left to itself, the library asks a second time with the secret in another place, and waits as long again.
func TestAHangingProviderIsWaitedForOnce(t *testing.T) {
	var asked atomic.Int32
	release := make(chan struct{})
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/token" {
			asked.Add(1)
			<-release
			return
		}
		_ = json.NewEncoder(w).Encode(map[string]string{"issuer": "http://" + r.Host, "token_endpoint": "http://" + r.Host + "/token"})
	}))
	defer provider.Close()
	defer close(release)
	p := &Provider{Issuer: provider.URL, ClientID: "domicile", Site: &url.URL{Scheme: "http", Host: "localhost"}}
	_, attempt, err := p.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func(usual time.Duration) { client.Timeout = usual }(client.Timeout)
	client.Timeout = 500 * time.Millisecond

	_, err = p.Finish(t.Context(), attempt, url.Values{"state": {derive("state", attempt)}, "code": {"7"}})

	if !errors.Is(err, context.DeadlineExceeded) || asked.Load() > 1 {
		t.Errorf("the provider was waited for %d times, error %v", asked.Load(), err)
	}
}
