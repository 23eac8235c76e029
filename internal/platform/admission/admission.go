// Package admission is the one rule for long work: whatever takes a time or a memory that grows with the register or with a file.
//
// Long work runs in one of a few places, and uses one database connection at a time. There are fewer places than
// connections, so saves, sign-ins and health checks, which need no place, never wait for it. A place is never held
// while a client is waited for: a file on its way in or out lies in a [Spool].
package admission

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"domicile/internal/platform/errclass"
)

const (
	// Patience is how long a server lets work wait for a place.
	Patience = 15 * time.Second
	// TimeLimit is how long work may keep its place.
	TimeLimit = 15 * time.Minute
	// MinConnections is the smallest pool that has a place and a connection beside it.
	MinConnections = 2
	// maxPlaces bounds the memory, which a larger pool does not add to.
	maxPlaces = 4
)

// ErrBusy means that there was no room for the work, and that none of it was done.
var ErrBusy = errclass.Busy.New("too much long work is under way")

// Gate admits one server's long work, in the order of arrival. It is safe for concurrent use.
type Gate struct {
	places           *semaphore.Weighted
	patience         time.Duration
	running, waiting atomic.Int64
}

// New gives long work at most half of a pool's connections.
func New(connections int, patience time.Duration) *Gate {
	return &Gate{places: semaphore.NewWeighted(int64(min(max(connections/2, 1), maxPlaces))), patience: patience}
}

// Default is the gate for a pool of four, which is the least that a URL gets without asking.
func Default() *Gate { return New(4, Patience) }

// Running counts the places that are taken.
func (g *Gate) Running() int { return int(g.running.Load()) }

// Waiting counts the work that waits for a place.
func (g *Gate) Waiting() int { return int(g.waiting.Load()) }

// Enter waits for a place, or returns [ErrBusy]. The context ends at the [TimeLimit], or with leave, which may be called repeatedly.
func (g *Gate) Enter(ctx context.Context) (_ context.Context, leave func(), _ error) {
	if err := g.await(ctx); err != nil {
		return nil, nil, err
	}
	g.running.Add(1)
	ctx, leave = (&place{gate: g, until: time.Now().Add(TimeLimit)}).hold(ctx)
	return ctx, leave, nil
}

func (g *Gate) await(ctx context.Context) error {
	if g.places.TryAcquire(1) {
		return nil
	}
	g.waiting.Add(1)
	defer g.waiting.Add(-1)
	ctx, cancel := context.WithTimeoutCause(ctx, g.patience, ErrBusy)
	defer cancel()
	if g.places.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// Carry lets work that outlives its request go on in the request's place, which it must not have left yet.
// The context ends with life, or at the place's limit. Work that was never admitted, as on the command line, has none.
func Carry(request, life context.Context) (_ context.Context, leave func()) {
	if p, ok := request.Value(placeKey{}).(*place); ok {
		return p.hold(life)
	}
	return life, func() {}
}

type placeKey struct{}

// place is free again when its last holder has left.
type place struct {
	gate    *Gate
	until   time.Time
	holders atomic.Int64
}

func (p *place) hold(ctx context.Context) (_ context.Context, leave func()) {
	p.holders.Add(1)
	ctx, cancel := context.WithDeadline(context.WithValue(ctx, placeKey{}, p), p.until)
	return ctx, sync.OnceFunc(func() {
		if cancel(); p.holders.Add(-1) == 0 {
			p.gate.running.Add(-1)
			p.gate.places.Release(1)
		}
	})
}
