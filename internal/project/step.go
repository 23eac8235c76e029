package project

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/platform/errclass"
)

const (
	stepEvents = 1024
	stepLimit  = time.Minute // ends a step whose connection has gone silent
)

// step takes some subscriptions through a stretch, in one transaction with their checkpoints, and names those that it moved.
// It passes over any that does not stand at the stretch's start, since another worker got there first.
func (w *Worker) step(ctx context.Context, subs []subscription, s *stretch, how locking) (moved []string, _ error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	err := underCheckpoints(ctx, w.pool, namesOf(subs), how, func(q eventstore.Querier, at positions, writes *pgx.Batch) error {
		due := slices.DeleteFunc(slices.Clone(subs), func(sub subscription) bool {
			position, locked := at[sub.name]
			return !locked || position != s.after
		})
		if moved = namesOf(due); len(moved) == 0 {
			return nil
		}
		writes.Queue(`UPDATE checkpoints SET position = $2, ran_at = now(), failure = NULL WHERE name = ANY($1)`, moved, s.through)
		writes.Queue(lazyCommit, s.after, s.through)
		for _, sub := range due {
			if err := sub.advance(ctx, q, s, writes); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, errclass.Diagnose(ctx, err, w.store.Ping)
	}
	if len(moved) > 0 {
		w.advanced.Fire()
	}
	return moved, nil
}

// lazyCommit spares a step the wait for the disk. A crash then loses its rows and its checkpoint together, and it is taken again.
// A step past an erasure does wait, because the erasure is called complete once all have passed it.
const lazyCommit = `
	SELECT set_config('synchronous_commit', 'off', true)
	WHERE NOT EXISTS (SELECT FROM events WHERE position > $1 AND position <= $2 AND ` + eventstore.Erases + `)`

// positions says how far each of some subscriptions has come, by its name.
type positions map[string]int64

// positions also returns the end of the log. It takes no lock.
func (w *Worker) positions(ctx context.Context, subs []subscription) (at positions, head int64, _ error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	at = positions{}
	rows, _ := w.pool.Query(ctx, `
		SELECT name, position, (SELECT coalesce(max(position), 0) FROM events) FROM checkpoints WHERE name = ANY($1)`, namesOf(subs))
	if err := at.scan(rows, &head); err != nil {
		return nil, 0, fmt.Errorf("read the checkpoints: %w", err)
	}
	if len(at) < len(subs) {
		return nil, 0, errNoCheckpoint
	}
	return at, head, nil
}

// scan reads rows of a name, a position, and whatever else is asked for.
func (at positions) scan(rows pgx.Rows, rest ...any) error {
	var (
		name     string
		position int64
	)
	_, err := pgx.ForEachRow(rows, append([]any{&name, &position}, rest...), func() error {
		at[name] = position
		return nil
	})
	return err
}

func namesOf(subs []subscription) []string {
	names := make([]string, len(subs))
	for i, sub := range subs {
		names[i] = sub.name
	}
	return names
}
