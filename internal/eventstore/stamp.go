package eventstore

import (
	"context"
	"fmt"
	"time"
)

// Stamp says how complete the log is up to a position.
type Stamp struct {
	Position int64
	UpTo     time.Time // every event recorded at or before this instant is at or before Position
	Behind   bool      // there are later events
	Last     time.Time // when the event at Position was recorded
}

// StampAt takes no lock. Call it in the same snapshot as the rows that it describes.
// A position past the end of the log, such as [Latest], stands for the end.
func StampAt(ctx context.Context, q Querier, position int64) (Stamp, error) {
	var s Stamp
	err := q.QueryRow(ctx, `
		SELECT at.position,
		       coalesce(next.recorded_at - interval '1 microsecond', greatest(last.recorded_at, sealed_at)),
		       next.position IS NOT NULL, coalesce(last.recorded_at, 'epoch')
		FROM seal
		CROSS JOIN (SELECT least($1::bigint, coalesce(max(position), 0)) AS position FROM events) AS at
		LEFT JOIN events last ON last.position = at.position
		LEFT JOIN events next ON next.position = at.position + 1`, position).Scan(&s.Position, &s.UpTo, &s.Behind, &s.Last)
	if err != nil {
		return Stamp{}, fmt.Errorf("read the stamp: %w", err)
	}
	return s, nil
}
