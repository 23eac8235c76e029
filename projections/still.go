package projections

import (
	"context"
	"fmt"
	"time"

	"domicile/internal/project"
)

// waiting joins each checkpoint to the first event that it has yet to take.
const waiting = `seal, checkpoints c LEFT JOIN events next ON next.position = c.position + 1`

// StillSince says since when a report has not moved on although changes wait for it. It is zero if there is no such report.
func (r *Reader) StillSince(ctx context.Context) (since time.Time, _ error) {
	err := r.whole.QueryRow(ctx, `SELECT min(`+project.StillSince("sealed_at")+`) FROM `+waiting+` WHERE name = ANY($1)`,
		catalog.Reports()).Scan((*optionalTime)(&since))
	if err != nil {
		return time.Time{}, fmt.Errorf("ask whether the reports move on: %w", err)
	}
	return since, nil
}
