package faults_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/web"
)

// The server runs in the test's process, so that the rebuild shares its pool.
func TestCase12APoolOfFourServesTwoHundredSpinnersAndARebuild(t *testing.T) {
	const spinners, saves = 200, 10
	tr := begin(t)
	clerk := newUser(tr.App, "clerk")
	small := apptest.OpenAt(t, tr.URL+"&pool_max_conns=4")
	small.StartWorker()
	apptest.Must(t, small.StartSealing(t.Context()))
	var waiting atomic.Int64
	server := serveCounting(t, small, "/progress", &waiting)
	for range 20 {
		tr.save(small, anyone())
	}

	goal := tr.Events() + saves
	var cleared atomic.Int64
	var spinning sync.WaitGroup
	t.Cleanup(spinning.Wait)
	for range spinners {
		spinning.Go(func() {
			for t.Context().Err() == nil {
				got := server.get(t.Context(), clerk, fmt.Sprint("/progress?position=", goal))
				if strings.Contains(got.body, `"reached":true`) {
					cleared.Add(1)
					return
				} else if !got.ok() && t.Context().Err() == nil {
					t.Errorf("a spinner got %v", got)
					return
				}
			}
		})
	}
	tr.eventually("all spinners wait", func() bool { return waiting.Load() == spinners })

	rebuilt := make(chan error, 1)
	go func() { rebuilt <- small.Worker.Rebuild(t.Context(), nil, func(int, int) {}) }()
	for range saves - 1 {
		tr.spinnerClears(small, tr.saveThrough(server, clerk, anyone()))
	}
	tr.lookThrough(server, clerk, 0)
	tr.eventually("the rebuild ends", func() bool { return len(rebuilt) > 0 })
	apptest.Must(t, <-rebuilt)
	if cleared.Load() > 0 {
		t.Error("a spinner cleared before its save")
	}

	tr.saveThrough(server, clerk, anyone())
	tr.eventually("all spinners clear", func() bool { return cleared.Load() == spinners })
	tr.finish()
}

// serveCounting counts the requests for a path that are being served.
func serveCounting(t *testing.T, a *apptest.App, path string, serving *atomic.Int64) *remote {
	server := httptest.NewUnstartedServer(nil)
	pages := web.New(web.Config{
		Commands: a.Commands, Reader: a.Reader, Office: a.Office, Vault: a.Vault, Importer: a.Importer, Uploads: a.Uploads, Metrics: a.Metrics,
		URL: &url.URL{Scheme: "http", Host: server.Listener.Addr().String()},
	})
	server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == path {
			serving.Add(1)
			defer serving.Add(-1)
		}
		pages.ServeHTTP(w, r)
	})
	server.Start()
	t.Cleanup(server.Close)
	r := newRemote(t)
	r.origin.Store(&server.URL)
	return r
}
