// Package deadline limits the time of every request, and lets the few that may take long out of that limit.
package deadline

import (
	"context"
	"net/http"
	"time"
)

type unlimitedKey struct{}

// Set is [context.WithTimeout], in a way that [Lift] can undo.
func Set(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithValue(ctx, unlimitedKey{}, ctx), limit)
}

// Lift removes the limit of [Set], and those of the connection. The context still ends when the client goes.
func Lift(w http.ResponseWriter, r *http.Request) (context.Context, context.CancelFunc) {
	// These fail only for a writer that has no deadlines, or whose client has gone.
	connection := http.NewResponseController(w)
	_, _ = connection.SetReadDeadline(time.Time{}), connection.SetWriteDeadline(time.Time{})

	unlimited, ok := r.Context().Value(unlimitedKey{}).(context.Context)
	if !ok {
		unlimited = r.Context()
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	stop := context.AfterFunc(unlimited, cancel)
	return ctx, func() { stop(); cancel() }
}
