package projections

import (
	"context"
	"fmt"
	"time"
)

// waiting joins each checkpoint to the first event that it has yet to take.
const waiting = `seal, checkpoints c LEFT JOIN events next ON next.position = c.position + 1`

// stillSince is SQL for since when a checkpoint c has stood before the event next, or null while it moves.
// A running worker takes a step far sooner than in ten seconds, however much it has to catch up on.
func stillSince(now string) string {
	return `CASE WHEN c.failure IS NOT NULL THEN next.recorded_at
		WHEN next.position IS NOT NULL AND greatest(c.ran_at, next.recorded_at) < ` + now + ` - interval '10 seconds'
		THEN greatest(c.ran_at, next.recorded_at) END`
}

// StillSince says since when a report has not moved on although changes wait for it. It is zero if there is no such report.
func (r *Reader) StillSince(ctx context.Context) (since time.Time, _ error) {
	err := r.pool.QueryRow(ctx, `SELECT min(`+stillSince("sealed_at")+`) FROM `+waiting+` WHERE name = ANY($1)`,
		names(reports)).Scan((*optionalTime)(&since))
	if err != nil {
		return time.Time{}, fmt.Errorf("ask whether the reports move on: %w", err)
	}
	return since, nil
}
