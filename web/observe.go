package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"domicile/internal/platform/logs"
)

// routine are the routes that pages and monitors call by themselves. They are logged only for debugging.
var routine = []string{"/freshness", "/progress", "/static/{file}", "/healthz", "/readyz", "/metrics"}

// observe gives each request an id, and logs and counts it under its route's pattern.
func (s server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, request := logs.Begin(r.Context())
		w.Header().Set("X-Request-Id", request.ID)
		answer, began := middleware.NewWrapResponseWriter(w, r.ProtoMajor), time.Now()
		defer func() {
			took, pattern := time.Since(began), cmp.Or(request.Route, chi.RouteContext(ctx).RoutePattern())
			route, level := r.Method+" "+pattern, slog.LevelInfo
			if pattern == "" || !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodPost}, r.Method) {
				route = "other"
			}
			if slices.Contains(routine, pattern) {
				level = slog.LevelDebug
			}
			s.Metrics.Answered(route, answer.Status(), took)
			s.Log.Log(ctx, level, "request", "route", route, "status", answer.Status(), "ms", took.Milliseconds())
		}()
		next.ServeHTTP(answer, r.WithContext(ctx))
	})
}
