package project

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
	catalog  *Catalog
	pool     *pgxpool.Pool
	store    *eventstore.Store
	log      *slog.Logger
	advanced *eventstore.Signal
}

// NewWorker returns a worker that learns early of what store appends. Other stores are polled.
// It fires advanced whenever a report has moved on.
func NewWorker(catalog *Catalog, pool *pgxpool.Pool, store *eventstore.Store, log *slog.Logger, advanced *eventstore.Signal) *Worker {
	return &Worker{catalog: catalog, pool: pool, store: store, log: log, advanced: advanced}
}

// Run keeps reports and snapshots up to date, and runs the rebuilds that are wanted, until ctx ends.
// Each runs by itself, so one that fails stops alone.
func (w *Worker) Run(ctx context.Context) {
	var running sync.WaitGroup
	for _, sub := range w.catalog.subscriptions() {
		running.Go(func() { w.follow(ctx, sub) })
	}
	running.Go(func() { w.runRebuilds(ctx) })
	running.Wait()
}

// CatchUp returns once every report contains all that was saved before the call.
func (w *Worker) CatchUp(ctx context.Context) error {
	var running sync.WaitGroup
	all := w.catalog.subscriptions()
	errs := make([]error, len(all))
	for i, sub := range all {
		running.Go(func() { errs[i] = w.catchUp(ctx, sub, true) })
	}
	running.Wait()
	return errors.Join(errs...)
}

func (w *Worker) follow(ctx context.Context, sub subscription) {
	failing := false
	for {
		appended, pause := w.store.Appended.Next(), pollEvery
		if sub.background {
			appended, pause = nil, retryEvery
		}
		err := w.catchUp(ctx, sub, false)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !errors.Is(err, errBusy):
			if !failing {
				w.log.Error("report has stopped and will retry", "report", sub.name, "error", errclass.Explain(err))
			}
			failing, appended, pause = true, nil, retryEvery
		case failing:
			w.log.Info("report has resumed", "report", sub.name)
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
func (w *Worker) catchUp(ctx context.Context, sub subscription, wait bool) error {
	position, head, err := w.positions(ctx, sub)
	for events := int64(stepEvents); err == nil && position < head; {
		var reached int64
		switch reached, err = w.step(ctx, sub, head, events, wait); {
		case err == nil:
			position = reached
			w.advanced.Fire()
		case ctx.Err() != nil || errors.Is(err, errBusy) || errors.Is(err, schema.ErrNewer) || errclass.Of(err) == errclass.Unavailable:
			// No event is at fault.
		case events > 1 && !errclass.Of(err).CannotWrite():
			events, err = max(min(events, head-position)/2, 1), nil
		default:
			_, noteErr := w.pool.Exec(ctx, `UPDATE checkpoints SET failure = $2, ran_at = now() WHERE name = $1 AND position = $3`,
				sub.name, errclass.Explain(err).Error(), position)
			w.store.Unrecorded.NoteWrite(err, head)
			err = errors.Join(err, noteErr)
		}
	}
	if err != nil {
		return fmt.Errorf("report %s: %w", sub.name, err)
	}
	return nil
}

func (w *Worker) positions(ctx context.Context, sub subscription) (position, head int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	err = w.pool.QueryRow(ctx, `SELECT position, (SELECT coalesce(max(position), 0) FROM events) FROM checkpoints WHERE name = $1`,
		sub.name).Scan(&position, &head)
	return position, head, err
}

// step takes the next few events. What they change commits together with the checkpoint.
func (w *Worker) step(ctx context.Context, sub subscription, head, events int64, wait bool) (reached int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	err = underCheckpoint(ctx, w.pool, sub.name, wait, func(q eventstore.Querier, position int64, writes *pgx.Batch) error {
		if reached = max(position, min(head, position+events)); reached == position {
			return nil // another worker got here first
		}
		writes.Queue(`UPDATE checkpoints SET position = $2, ran_at = now(), failure = NULL WHERE name = $1`, sub.name, reached)
		return sub.advance(ctx, q, position, reached, writes)
	})
	return reached, errclass.Diagnose(ctx, err, w.store.Ping)
}
