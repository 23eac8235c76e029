package projections

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/internal/eventstore"
	"domicile/internal/platform/errclass"
	"domicile/internal/platform/schema"
)

const (
	pollEvery  = 100 * time.Millisecond
	retryEvery = time.Second
	stepEvents = 1024
	stepLimit  = time.Minute // ends a step whose connection has gone silent
)

// Worker builds the reports. Any number may run, in any number of processes.
type Worker struct {
	pool     *pgxpool.Pool
	store    *eventstore.Store
	log      *slog.Logger
	advanced eventstore.Signal
}

// NewWorker returns a worker that learns early of what store appends. Other stores are polled.
func NewWorker(pool *pgxpool.Pool, store *eventstore.Store, log *slog.Logger) *Worker {
	return &Worker{pool: pool, store: store, log: log}
}

// Run keeps reports and snapshots up to date, and runs the rebuilds that are wanted, until ctx ends.
// Each runs by itself, so one that fails stops alone.
func (w *Worker) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, report := range followers() {
		running.Go(func() { w.follow(ctx, report) })
	}
	running.Go(func() { w.keepBuilt(ctx) })
	running.Wait()
}

// CatchUp returns once every report contains all that was saved before the call.
func (w *Worker) CatchUp(ctx context.Context) error {
	var running sync.WaitGroup
	errs := make([]error, len(followers()))
	for i, report := range followers() {
		running.Go(func() { errs[i] = w.catchUp(ctx, report, true) })
	}
	running.Wait()
	return errors.Join(errs...)
}

func (w *Worker) follow(ctx context.Context, report follower) {
	failing := false
	for {
		appended, pause := w.store.Appended.Next(), pollEvery
		if report.leisurely {
			appended, pause = nil, retryEvery
		}
		err := w.catchUp(ctx, report, false)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !errors.Is(err, errBusy):
			if !failing {
				w.log.Error("report has stopped and will retry", "report", report.name, "error", errclass.Explain(err))
			}
			failing, appended, pause = true, nil, retryEvery
		case failing:
			w.log.Info("report has resumed", "report", report.name)
			w.store.Unrecorded.NoteRoom()
			failing = false
		}
		select {
		case <-ctx.Done():
			return
		case <-appended:
		case <-time.After(pause):
		}
	}
}

// catchUp never skips an event. When a step fails it tries shorter ones, so the report stops right before the event at fault.
func (w *Worker) catchUp(ctx context.Context, report follower, wait bool) error {
	position, head, err := w.standing(ctx, report)
	for events := int64(stepEvents); err == nil && position < head; {
		var reached int64
		switch reached, err = w.step(ctx, report, head, events, wait); {
		case err == nil:
			position = reached
			w.advanced.Fire()
		case ctx.Err() != nil || errors.Is(err, errBusy) || errors.Is(err, schema.ErrNewer) || errclass.Of(err) == errclass.Unavailable:
			// No event is at fault.
		case events > 1 && !errclass.Of(err).CannotWrite():
			events, err = max(min(events, head-position)/2, 1), nil
		default:
			_, noteErr := w.pool.Exec(ctx, `UPDATE checkpoints SET failure = $2, ran_at = now() WHERE name = $1 AND position = $3`,
				report.name, errclass.Explain(err).Error(), position)
			w.store.Unrecorded.NoteWrite(err, head)
			err = errors.Join(err, noteErr)
		}
	}
	if err != nil {
		return fmt.Errorf("report %s: %w", report.name, err)
	}
	return nil
}

func (w *Worker) standing(ctx context.Context, report follower) (position, head int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	err = w.pool.QueryRow(ctx, `SELECT position, (SELECT coalesce(max(position), 0) FROM events) FROM checkpoints WHERE name = $1`,
		report.name).Scan(&position, &head)
	return position, head, err
}

// step takes the next few events. What they change commits together with the checkpoint.
func (w *Worker) step(ctx context.Context, report follower, head, events int64, wait bool) (reached int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	err = underCheckpoint(ctx, w.pool, report.name, wait, func(q eventstore.Querier, position int64, writes *pgx.Batch) error {
		if reached = max(position, min(head, position+events)); reached == position {
			return nil // another worker got here first
		}
		writes.Queue(`UPDATE checkpoints SET position = $2, ran_at = now(), failure = NULL WHERE name = $1`, report.name, reached)
		return report.advance(ctx, q, position, reached, writes)
	})
	return reached, errclass.Diagnose(ctx, err, w.store.Ping)
}
