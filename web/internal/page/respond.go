package page

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strconv"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/internal/platform/errclass"
	"domicile/internal/upload"
	"domicile/projections"
	"domicile/web/ui"
)

// Handler leaves answering with an error, and logging it, to [Server.Handle].
type Handler func(w http.ResponseWriter, r *http.Request) error

// StatusError is a fault of the request that needs no more words than its status.
type StatusError int

func (e StatusError) Error() string { return http.StatusText(int(e)) }

// Handle answers a handler's error with a page, and logs it if an operator should know.
func (s *Server) Handle(h Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := h(w, r)
		if err == nil || errors.Is(r.Context().Err(), context.Canceled) {
			return
		}
		err = errclass.Diagnose(r.Context(), err, s.Worker.Ready)
		class := classOf(err)
		if class.Logged() {
			s.LogFailure(r, err)
		} else if errors.Is(err, errRole) || errors.Is(err, auth.ErrUnknownToken) {
			s.LogRefusal(r, class.Code)
		}
		Announce(w, class)
		retry := class.Status == http.StatusServiceUnavailable && class.RetryAfter > 0 && r.Method == http.MethodGet
		if err := Render(w, r, class.Status, errorPage(class.Code, retry)); err != nil {
			s.LogFailure(r, err)
		}
	}
}

// Refuse answers every request with the error page of a status.
func (s *Server) Refuse(status int) http.HandlerFunc {
	return s.Handle(func(http.ResponseWriter, *http.Request) error { return StatusError(status) })
}

// RecoverPanics turns a panic into an internal error.
func (s *Server) RecoverPanics(next http.Handler) http.Handler {
	return s.Handle(func(w http.ResponseWriter, r *http.Request) (err error) {
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // as net/http compares it
				panic(cause)
			} else if cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		next.ServeHTTP(w, r)
		return nil
	})
}

// classOf adds the mistakes that a browser's request can have to the causes that [errclass] knows.
// The code picks the texts "error.<code>.title" and ".text".
func classOf(err error) errclass.Class {
	plain := func(status int) errclass.Class { return errclass.Class{Code: strconv.Itoa(status), Status: status} }
	if status, ok := errors.AsType[StatusError](err); ok {
		return plain(int(status))
	}
	switch {
	case errors.Is(err, ErrSignedOut):
		return plain(http.StatusUnauthorized)
	case errors.Is(err, errRole):
		return errclass.Class{Code: "role", Status: http.StatusForbidden}
	case errors.Is(err, ErrNoFactor):
		return errclass.Class{Code: "second_factor", Status: http.StatusForbidden}
	case errors.Is(err, ErrOtherAccount):
		return errclass.Class{Code: "other_account", Status: http.StatusForbidden}
	case errors.Is(err, auth.ErrUnknownToken):
		return errclass.Class{Code: "link", Status: http.StatusNotFound}
	case errors.Is(err, projections.ErrNotFound), errors.Is(err, commands.ErrNotFound):
		return plain(http.StatusNotFound)
	case errors.Is(err, upload.ErrGone):
		return errclass.Class{Code: "upload", Status: http.StatusGone}
	case errors.Is(err, projections.ErrErased):
		return plain(http.StatusGone)
	case errors.Is(err, projections.ErrBadCursor):
		return plain(http.StatusBadRequest)
	default:
		return errclass.Of(err)
	}
}

// StatusOf is 200 for no error.
func StatusOf(err error) int { return cmp.Or(classOf(err).Status, http.StatusOK) }

// finalHeader marks a 503 that is a definite answer. After any other, the script sends a form again.
const finalHeader = "Domicile-Final"

// Announce tells the client whether to try again.
func Announce(w http.ResponseWriter, class errclass.Class) {
	if class.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(class.RetryAfter.Seconds())))
	} else if class.Status == http.StatusServiceUnavailable {
		w.Header().Set(finalHeader, "true")
	}
}

// LogFailure names the route and not the URL, whose query may hold a name.
func (s *Server) LogFailure(r *http.Request, err error) {
	s.Log.ErrorContext(r.Context(), "request failed", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
}

// LogRefusal lets an operator see an attack. Call it only behind a rate limit, which bounds what a stranger can write.
func (s *Server) LogRefusal(r *http.Request, cause string) {
	s.Log.WarnContext(r.Context(), "access refused", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(),
		"cause", cause, "account", ui.In(r.Context()).User.Account)
}

// Render sends all of a page or none of it.
func Render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	var body bytes.Buffer
	// A request that ran out of time still gets its answer.
	if err := page.Render(context.WithoutCancel(r.Context()), &body); err != nil {
		return fmt.Errorf("render: %w", err)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // a client that has gone needs no answer
	return nil
}

// SendJSON answers the script.
func SendJSON[T any](w http.ResponseWriter, answer T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(answer)
}

// Redirect has the browser get another page.
func Redirect(w http.ResponseWriter, r *http.Request, location string) error {
	http.Redirect(w, r, location, http.StatusSeeOther)
	return nil
}
