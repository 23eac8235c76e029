// Package logs ties each line of the log to the request that it is about.
package logs

import (
	"context"
	"crypto/rand"
	"log/slog"
)

// Request is what logs and metrics may know of a request: never its URL, which may hold a name or a secret.
type Request struct {
	ID    string
	Route string // the pattern; the innermost router sets it
}

type requestKey struct{}

// Begin gives a request its id.
func Begin(ctx context.Context) (context.Context, *Request) {
	r := &Request{ID: rand.Text()[:12]}
	return context.WithValue(ctx, requestKey{}, r), r
}

// In returns the context's request or, outside of one, an empty one.
func In(ctx context.Context) *Request {
	if r, ok := ctx.Value(requestKey{}).(*Request); ok {
		return r
	}
	return &Request{}
}

// WithRequests returns a logger that adds the request's id to lines that are written with its context.
func WithRequests(log *slog.Logger) *slog.Logger { return slog.New(handler{log.Handler()}) }

type handler struct{ slog.Handler }

func (h handler) Handle(ctx context.Context, line slog.Record) error {
	if id := In(ctx).ID; id != "" {
		line.AddAttrs(slog.String("request", id))
	}
	return h.Handler.Handle(ctx, line)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.Handler.WithAttrs(attrs)}
}
func (h handler) WithGroup(name string) slog.Handler { return handler{h.Handler.WithGroup(name)} }
