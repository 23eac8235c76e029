package web

import (
	"context"
	"io"
	"net/http"
	"time"

	"domicile/internal/platform/errclass"
)

// healthy says that the process answers.
func healthy(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

// ready says that the database answers too, and has a schema that this program knows.
func (s server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if err := s.Worker.Ready(ctx); errclass.Of(err) == errclass.Outdated {
		http.Error(w, "this program needs an upgrade", http.StatusServiceUnavailable)
		return
	} else if err != nil {
		http.Error(w, "the database is unavailable", http.StatusServiceUnavailable)
		return
	}
	// Taking the server out of service would stop the reading too.
	if cause, err := s.Worker.CannotWrite(ctx); err == nil && cause != "" {
		_, _ = io.WriteString(w, "ok for reading, but the database cannot write: "+cause+"\n")
		return
	}
	healthy(w, r)
}
