package projections

import (
	"context"
	"fmt"
	"time"
)

// DateOrderChanged says when the office's date order was last changed, which is zero for never, and by whom, which is empty for the command line.
func (r *Reader) DateOrderChanged(ctx context.Context) (at time.Time, by string, _ error) {
	sql := `SELECT date_order_changed_at, ` + displayName("date_order_changed_by") + ` FROM office`
	if err := r.pool.QueryRow(ctx, sql).Scan((*optionalTime)(&at), &by); err != nil {
		return time.Time{}, "", fmt.Errorf("read who changed the date order: %w", err)
	}
	return at, by, nil
}
