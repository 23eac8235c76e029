package project

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
	"domicile/internal/platform/errclass"
)

const (
	stepEvents = 1024
	stepLimit  = time.Minute // ends a step whose connection has gone silent
)

// step takes a subscription through a stretch. What that changes commits together with the checkpoint.
// It does not move one that another worker has, or has meanwhile taken further.
func (w *Worker) step(ctx context.Context, sub subscription, s *stretch, how locking) (moved bool, _ error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	err := underCheckpoint(ctx, w.pool, sub.name, how, func(q eventstore.Querier, position int64, writes *pgx.Batch) error {
		if moved = position == s.after; !moved {
			return nil
		}
		writes.Queue(moveCheckpoint, sub.name, s.after, s.through)
		return sub.advance(ctx, q, s, writes)
	})
	if errors.Is(err, errBusy) {
		return false, nil
	}
	return moved && err == nil, errclass.Diagnose(ctx, err, w.store.Ping)
}

// moveCheckpoint also spares the step the wait for the disk. A crash then loses its rows and its checkpoint together,
// and it is taken again. A step past an erasure does wait, because the erasure is called complete once all have passed it.
const moveCheckpoint = `
	UPDATE checkpoints SET position = $3, ran_at = now(), failure = NULL WHERE name = $1
	RETURNING CASE WHEN NOT EXISTS (SELECT FROM events WHERE position > $2 AND position <= $3 AND ` + eventstore.Erases + `)
	          THEN set_config('synchronous_commit', 'off', true) END`

// positions says how far some subscriptions have come, by their names, and where the log ends. It takes no lock.
func (w *Worker) positions(ctx context.Context, subs ...subscription) (at map[string]int64, head int64, _ error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	var (
		names    []string
		name     string
		position int64
	)
	for _, sub := range subs {
		names = append(names, sub.name)
	}
	at = map[string]int64{}
	rows, _ := w.pool.Query(ctx, `SELECT name, position, (SELECT coalesce(max(position), 0) FROM events) FROM checkpoints WHERE name = ANY($1)`, names)
	_, err := pgx.ForEachRow(rows, []any{&name, &position, &head}, func() error {
		at[name] = position
		return nil
	})
	if err == nil && len(at) < len(subs) {
		err = errors.New("it is missing, and a rebuild restores it")
	}
	if err != nil {
		return nil, 0, fmt.Errorf("read the checkpoint: %w", err)
	}
	return at, head, nil
}
