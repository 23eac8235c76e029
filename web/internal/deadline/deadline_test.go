package deadline_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"domicile/web/internal/deadline"
)

func TestALiftedRequestOutlivesItsLimitButNotItsClient(t *testing.T) {
	client, leave := context.WithCancel(t.Context())
	limited, cancel := deadline.Set(client, 0)
	defer cancel()

	lifted, cancel := deadline.Lift(httptest.NewRecorder(), httptest.NewRequestWithContext(limited, http.MethodGet, "/", nil))
	defer cancel()

	if _, has := lifted.Deadline(); has || limited.Err() == nil || lifted.Err() != nil {
		t.Errorf("the limited context has ended with %v, the lifted one with %v", limited.Err(), lifted.Err())
	}
	leave()
	<-lifted.Done()
}

func TestALiftedRequestIsAnsweredPastTheWriteDeadline(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, cancel := deadline.Lift(w, r)
		defer cancel()
		_, _ = io.WriteString(w, "whole")
	}))
	server.Config.WriteTimeout = time.Nanosecond
	server.Start()
	defer server.Close()

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil)
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || string(body) != "whole" {
		t.Errorf("got %q, error %v", body, err)
	}
}
