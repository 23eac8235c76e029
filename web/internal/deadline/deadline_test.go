package deadline_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"domicile/internal/platform/admission"

	"domicile/web/internal/deadline"
)

func TestARequestOutlivesItsFirstLimitButNotItsClient(t *testing.T) {
	admit := func(ctx context.Context) (context.Context, context.CancelFunc) {
		ctx, leave, err := deadline.Admit(ctx, admission.Default())
		if err != nil {
			t.Fatal(err)
		}
		return ctx, leave
	}
	restart := func(ctx context.Context) (context.Context, context.CancelFunc) {
		return deadline.Restart(ctx, time.Hour)
	}
	for name, extend := range map[string]func(context.Context) (context.Context, context.CancelFunc){"admitted": admit, "restarted": restart} {
		client, goAway := context.WithCancel(t.Context())
		limited, cancel := deadline.Set(client, httptest.NewRecorder(), 0)
		t.Cleanup(cancel)

		extended, done := extend(limited)
		t.Cleanup(done)

		if _, has := extended.Deadline(); !has || limited.Err() == nil || extended.Err() != nil {
			t.Errorf("the limited context has ended with %v, the %s one with %v", limited.Err(), name, extended.Err())
		}
		goAway()
		<-extended.Done()
	}
}

func TestAFileIsReceivedWholeOrNotAtAll(t *testing.T) {
	ctx, cancel := deadline.Set(t.Context(), httptest.NewRecorder(), time.Hour)
	defer cancel()
	for body, want := range map[io.Reader]error{
		strings.NewReader("12345"):            nil,
		strings.NewReader("123456"):           deadline.ErrTooLarge,
		iotest.ErrReader(io.ErrUnexpectedEOF): deadline.ErrCutShort,
	} {
		spool, err := deadline.Receive(ctx, func() (io.Reader, error) { return body, nil }, 5)
		if !errors.Is(err, want) || err == nil && (spool.Size() != 5 || spool.Close() != nil) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestLongWorkIsAnsweredPastTheWriteDeadline(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := deadline.Set(r.Context(), w, 0)
		defer cancel()
		if _, leave, err := deadline.Admit(ctx, admission.Default()); err == nil {
			leave()
		}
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
