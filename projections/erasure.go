package projections

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

const (
	erases = `type IN ('PersonErased', 'AddressRedacted')`
	// cleared is the position up to which erasures are complete, given the catalog's checkpoints as $1.
	cleared = `(SELECT min(position) FROM checkpoints WHERE name = ANY($1))`
)

// Erasure is the latest erasure of a person, or of one of their addresses.
type Erasure struct {
	Position   int64
	RecordedAt time.Time
	By         string // empty for the command line

	// Complete means that every report and the snapshotter have passed it, so nothing is left in what they keep.
	// A rebuild writes under their locks and at their positions, so it cannot bring anything back.
	Complete bool
	// StillSince is zero unless it waits for reports that do not move on.
	StillSince time.Time
}

// Erasure says how far a person's latest erasure has got, or returns [ErrNotFound] if they have none.
func (r *Reader) Erasure(ctx context.Context, person uuid.UUID) (e Erasure, _ error) {
	err := r.pool.QueryRow(ctx, `
		SELECT position, recorded_at, `+actorName("e")+`,
		       position <= `+cleared+`
		FROM events e WHERE stream_id = $2 AND `+erases+` ORDER BY version DESC LIMIT 1`,
		catalog.Checkpoints(), person).Scan(&e.Position, &e.RecordedAt, &e.By, &e.Complete)
	if errors.Is(err, pgx.ErrNoRows) {
		return e, ErrNotFound
	} else if err != nil {
		return e, fmt.Errorf("read how far an erasure has got: %w", err)
	}
	if !e.Complete {
		e.StillSince, err = r.StillSince(ctx)
	}
	return e, err
}
