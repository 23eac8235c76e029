// Package background lets a batch go on after the request that began it.
package background

import (
	"context"
	"log/slog"
	"sync"

	"domicile/internal/platform/admission"

	"domicile/internal/platform/errclass"
)

// ErrStopping means that the program is shutting down.
var ErrStopping = errclass.Stopping.New("the program is stopping")

// Group is the work that is under way. It is safe for concurrent use.
type Group struct {
	log     *slog.Logger
	life    context.Context
	stop    context.CancelFunc
	mu      sync.Mutex // orders Start and Close
	running sync.WaitGroup
}

// New returns a group, which must be closed.
func New(log *slog.Logger) *Group {
	g := &Group{log: log}
	g.life, g.stop = context.WithCancel(context.Background())
	return g
}

// Start returns what the work passes to begun or, if it ends without calling that, its result.
// An error that comes too late for the caller is logged.
// The work keeps the place that its request was admitted to, and the values of its context, which say what its sender may see.
func Start[R any](request context.Context, g *Group, work func(ctx context.Context, begun func(R)) (R, error)) (R, error) {
	var (
		first    R
		firstErr error
		answered = make(chan struct{})
	)
	g.mu.Lock()
	if g.life.Err() != nil {
		g.mu.Unlock()
		return first, ErrStopping
	}
	life, end := context.WithCancel(context.WithoutCancel(request))
	untie := context.AfterFunc(g.life, end)
	ctx, leave := admission.Carry(request, life)
	g.running.Go(func() {
		defer func() { leave(); untie(); end() }()
		begun := false
		result, err := work(ctx, func(r R) {
			first, begun = r, true
			close(answered)
		})
		if !begun {
			first, firstErr = result, err
			close(answered)
		} else if err != nil {
			g.log.Warn("a batch was cut off", "error", err)
		}
	})
	g.mu.Unlock()

	<-answered
	return first, firstErr
}

// Close cuts off the work, and waits until it has noted how far it got.
func (g *Group) Close() {
	g.mu.Lock()
	g.stop()
	g.mu.Unlock()
	g.running.Wait()
}
