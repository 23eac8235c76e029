package projections

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/internal/eventstore"
)

// Saved is what one command did. It goes by the first event, from which the others follow.
type Saved struct {
	Position   int64 // the receipt's
	Kind       eventstore.Kind
	Stream     uuid.UUID
	Type       string
	RecordedAt time.Time
}

// SavedBy returns the command of an account that has an event at a position, or the zero value.
func (r *Reader) SavedBy(ctx context.Context, account uuid.UUID, position int64) (Saved, error) {
	// A command's events are next to each other, so a short look back needs no index.
	const lookBack = 100
	s := Saved{Position: position}
	err := r.whole.QueryRow(ctx, `
		SELECT e.stream_kind, e.stream_id, e.type, e.recorded_at
		FROM events named JOIN events e ON e.command_id = named.command_id AND e.position BETWEEN named.position - $3 AND named.position
		WHERE named.position = $1 AND named.actor_id = $2
		ORDER BY e.position LIMIT 1`, position, account, lookBack).Scan(&s.Kind, &s.Stream, &s.Type, &s.RecordedAt)
	if errors.Is(err, pgx.ErrNoRows) {
		return Saved{}, nil
	} else if err != nil {
		return Saved{}, fmt.Errorf("read what was saved: %w", err)
	}
	return s, nil
}
