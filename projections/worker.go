package projections

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
	"domicile/internal/project"
)

// ErrUnknownName means that there is no such list or report.
var ErrUnknownName = project.ErrUnknownName

// Worker builds the reports. Any number may run, in any number of processes.
// It is the engine of internal/project, set to work on this package's catalog.
type Worker struct {
	*engine
	pool     *pgxpool.Pool
	store    *eventstore.Store
	advanced eventstore.Signal
}

type engine = project.Worker

// NewWorker returns a worker that learns early of what store appends. Other stores are polled.
func NewWorker(pool *pgxpool.Pool, store *eventstore.Store, log *slog.Logger) *Worker {
	w := &Worker{pool: pool, store: store}
	w.engine = project.NewWorker(catalog, pool, store, log, &w.advanced)
	return w
}

// Discrepancy is something that is not what the log says. It quotes no values.
type Discrepancy struct {
	Where string // "log", "indexes", "claims", "snapshots", or the name of a list or report
	What  string
}

// Verify replays the log, tells found of all that differs from it, and returns how many events it has checked. It can run under load.
func (w *Worker) Verify(ctx context.Context, found func(Discrepancy), progress func(done, total int)) (events int64, err error) {
	return w.engine.Verify(ctx, func(where, what string) { found(Discrepancy{where, what}) }, progress)
}
