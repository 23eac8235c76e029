package project

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Lease is SQL for how long a rebuild may be silent before another worker takes it over. Two at once would do no harm.
const Lease = `interval '1 minute'`

// prepareBuilds asks for a rebuild of each projection that is new to a log, or has a higher version than its rows.
func (c *Catalog) prepareBuilds(ctx context.Context, pool *pgxpool.Pool) error {
	all := c.all()
	versions := make([]int, len(all))
	for i, p := range all {
		versions[i] = p.Version
	}
	return writeGuarded(ctx, pool, `
		INSERT INTO builds AS old (name, version, wanted_at)
		SELECT name, version, CASE WHEN EXISTS (SELECT FROM events) THEN clock_timestamp() END
		FROM unnest($1::text[], $2::int[]) AS program (name, version)
		WHERE NOT EXISTS (SELECT FROM builds WHERE builds.name = program.name AND builds.version >= program.version)
		ON CONFLICT (name) DO UPDATE SET version = excluded.version, wanted_at = clock_timestamp(), alive_at = NULL`, names(all), versions)
}

// RequestRebuild has a worker, in whichever process, rebuild the named lists and reports, or all.
func (w *Worker) RequestRebuild(ctx context.Context, only []string) error {
	chosen, err := w.catalog.choose(only)
	if err != nil {
		return err
	}
	if err := writeGuarded(ctx, w.pool, `UPDATE builds SET wanted_at = coalesce(wanted_at, clock_timestamp()) WHERE name = ANY($1)`, names(chosen)); err != nil {
		return fmt.Errorf("ask for a rebuild: %w", err)
	}
	return nil
}

// runRebuilds runs the rebuilds that are wanted, until ctx ends. One that fails is tried again when its lease has run out.
func (w *Worker) runRebuilds(ctx context.Context) {
	for {
		if err := w.rebuildWanted(ctx); err != nil && ctx.Err() == nil {
			w.log.Error("a rebuild has stopped and will be tried again", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryEvery):
		}
	}
}

// leaseWanted leaves alone what a newer release wants. It takes nothing while the database is away, which the reports say.
func (w *Worker) leaseWanted(ctx context.Context) (taken []string) {
	var mine []string
	for _, p := range w.catalog.all() {
		mine = append(mine, fmt.Sprint(p.Name, " ", p.Version))
	}
	err := guardSchema(ctx, w.pool, func(tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, `
			UPDATE builds SET alive_at = now(), done = 0, total = 0, failure = NULL
			WHERE name || ' ' || version = ANY($1) AND wanted_at IS NOT NULL AND (alive_at IS NULL OR alive_at < now() - `+Lease+`)
			RETURNING name`, mine)
		taken, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	if err != nil {
		return nil
	}
	return taken
}

func (w *Worker) rebuildWanted(ctx context.Context) error {
	taken := w.leaseWanted(ctx)
	if len(taken) == 0 {
		return nil
	}
	w.log.Info("rebuilding", "names", taken)
	var noted time.Time
	err := w.Rebuild(ctx, taken, func(done, total int) {
		if time.Since(noted) > retryEvery || done == total {
			noted = time.Now()
			_, _ = w.pool.Exec(ctx, `UPDATE builds SET alive_at = now(), done = $2, total = $3 WHERE name = ANY($1)`, taken, done, total) // only a display
		}
	})
	if err == nil {
		w.log.Info("rebuilt", "names", taken)
		return nil
	}
	note, args := `UPDATE builds SET failure = $2 WHERE name = ANY($1)`, []any{taken, err.Error()}
	if ctx.Err() != nil { // the next worker need not wait
		note, args = `UPDATE builds SET alive_at = NULL WHERE name = ANY($1)`, args[:1]
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), retryEvery)
	defer cancel()
	_, noteErr := w.pool.Exec(last, note, args...)
	return errors.Join(err, noteErr)
}

// noteBuilt grants the wishes that were made before the rebuild began.
func (w *Worker) noteBuilt(ctx context.Context, p Projection, began time.Time) error {
	_, err := w.pool.Exec(ctx, `
		UPDATE builds SET built_at = now(), alive_at = NULL, failure = NULL, wanted_at = CASE WHEN wanted_at > $3 THEN wanted_at END
		WHERE name = $1 AND version = $2`, p.Name, p.Version, began)
	return err
}
