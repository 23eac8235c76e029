package projections

import (
	"context"
	"fmt"
	"time"
)

// Reached reports whether every report contains the change at a position.
func (r *Reader) Reached(ctx context.Context, position int64) (bool, error) {
	slowest, err := r.position(ctx)
	return err == nil && slowest >= position, err
}

// Await waits until every report contains the change at a position, and says whether they did in time.
// It holds no connection meanwhile, and waiters share their polls, so any number may wait.
func (r *Reader) Await(ctx context.Context, position int64, patience time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		advanced := r.advanced.Next()
		select {
		case poll := <-r.polls.DoChan("", r.slowest):
			// A failed poll says "not yet": the change itself is safe.
			if poll.Err == nil && poll.Val.(int64) >= position {
				return true
			}
		case <-ctx.Done():
			return false
		}
		select {
		case <-advanced:
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return false
		}
	}
}

// slowest serves several waiters, so it belongs to none of their contexts.
func (r *Reader) slowest() (any, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return r.position(ctx)
}

// position is how far the slowest report has come.
func (r *Reader) position(ctx context.Context) (int64, error) {
	var position int64
	if err := r.whole.QueryRow(ctx, `SELECT min(position) FROM checkpoints WHERE name = ANY($1)`, catalog.Reports()).Scan(&position); err != nil {
		return 0, fmt.Errorf("read the reports' progress: %w", err)
	}
	return position, nil
}
