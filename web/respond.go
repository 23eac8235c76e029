package web

import (
	"bytes"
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
	"domicile/internal/background"
	"domicile/internal/eventstore"
	"domicile/internal/exporter"
	"domicile/internal/schema"
	"domicile/internal/sheet"
	"domicile/internal/upload"
	"domicile/projections"
	"domicile/web/ui"
)

// handler leaves answering with an error, and logging it, to [server.handle].
type handler func(w http.ResponseWriter, r *http.Request) error

// statusError is a fault of the request that needs no more words than its status.
type statusError int

func (e statusError) Error() string { return http.StatusText(int(e)) }

func (s *server) handle(h handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := h(w, r)
		if err == nil || errors.Is(r.Context().Err(), context.Canceled) {
			return
		}
		status := statusOf(err)
		if status >= http.StatusInternalServerError {
			s.logFailure(r, err)
		} else if errors.Is(err, errRole) || errors.Is(err, auth.ErrUnknownToken) {
			s.logRefusal(r, errorWords(err))
		}
		if err := render(w, r, status, errorPage(errorWords(err), status == http.StatusServiceUnavailable && r.Method == http.MethodGet)); err != nil {
			s.logFailure(r, err)
		}
	}
}

func (s *server) refuse(status int) http.HandlerFunc {
	return s.handle(func(http.ResponseWriter, *http.Request) error { return statusError(status) })
}

func (s *server) recoverPanics(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) (err error) {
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

func statusOf(err error) int {
	if status, ok := errors.AsType[statusError](err); ok {
		return int(status)
	}
	switch {
	case err == nil:
		return http.StatusOK
	case errors.Is(err, errSignedOut):
		return http.StatusUnauthorized
	case errors.Is(err, errRole), errors.Is(err, errOtherAccount):
		return http.StatusForbidden
	case errors.Is(err, projections.ErrNotFound), errors.Is(err, commands.ErrNotFound), errors.Is(err, auth.ErrUnknownToken):
		return http.StatusNotFound
	case errors.Is(err, upload.ErrGone):
		return http.StatusGone
	case errors.Is(err, background.ErrStopping):
		return http.StatusServiceUnavailable
	case errors.Is(err, projections.ErrErased):
		return http.StatusGone
	case errors.Is(err, projections.ErrBadCursor):
		return http.StatusBadRequest
	case errors.Is(err, sheet.ErrSheetFull):
		return http.StatusUnprocessableEntity
	case errors.Is(err, exporter.ErrBusy):
		return http.StatusTooManyRequests
	case eventstore.Transient(err):
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// errorWords picks the texts "error.<words>.title" and ".text".
func errorWords(err error) string {
	switch {
	case needsUpgrade(err):
		return "upgrade"
	case errors.Is(err, upload.ErrGone):
		return "upload"
	case errors.Is(err, errRole):
		return "role"
	case errors.Is(err, errOtherAccount):
		return "other_account"
	case errors.Is(err, auth.ErrUnknownToken):
		return "link"
	case errors.Is(err, sheet.ErrSheetFull):
		return "sheet_full"
	case errors.Is(err, exporter.ErrBusy):
		return "exports_busy"
	default:
		return strconv.Itoa(statusOf(err))
	}
}

func needsUpgrade(err error) bool {
	return errors.Is(err, schema.ErrNewer) || errors.Is(err, eventstore.ErrNewerEvent)
}

// logFailure names the route and not the URL, whose query may hold a name.
func (s *server) logFailure(r *http.Request, err error) {
	s.log.ErrorContext(r.Context(), "request failed", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(), "error", err)
}

// logRefusal lets an operator see an attack. Call it only behind a rate limit, which bounds what a stranger can write.
func (s *server) logRefusal(r *http.Request, cause string) {
	s.log.WarnContext(r.Context(), "access refused", "method", r.Method, "route", chi.RouteContext(r.Context()).RoutePattern(),
		"cause", cause, "account", ui.In(r.Context()).User.Account)
}

// render sends all of a page or none of it.
func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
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

func sendJSON[T any](w http.ResponseWriter, answer T) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(answer)
}
