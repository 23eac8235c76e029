package projections

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/batch"
)

// Undoing says how much of a batch was undone. An undo that was undone in turn does not count.
type Undoing struct {
	People int
	Latest uuid.UUID // the last undo; nil if there is none
}

// Whole reports whether nothing is left of a batch with that tally.
func (u Undoing) Whole(t batch.Tally) bool { return u.People > 0 && u.People >= t.Changed() }

type undoRow struct {
	ID, Undoes uuid.UUID
	Tally      batch.Tally
}

// addUndoings reads all undos, of which an office has few, because each may have been undone by another.
func addUndoings(ctx context.Context, tx pgx.Tx, items []Batch) error {
	rows, _ := tx.Query(ctx, `
		SELECT batch_id, (state->>'undoes')::uuid, state->'Tally' FROM batches b WHERE kind = $1
		ORDER BY (SELECT position FROM events WHERE stream_id = b.batch_id AND version = 1)`, batch.Undo)
	undos, err := pgx.CollectRows(rows, pgx.RowToStructByPos[undoRow])
	if err != nil {
		return fmt.Errorf("read what was undone: %w", err)
	}
	undone := map[uuid.UUID]Undoing{}
	for _, undo := range slices.Backward(undos) {
		if standing := undo.Tally.Changed() - undone[undo.ID].People; standing > 0 {
			sum := undone[undo.Undoes]
			if sum.People += standing; sum.Latest == uuid.Nil {
				sum.Latest = undo.ID
			}
			undone[undo.Undoes] = sum
		}
	}
	for i := range items {
		items[i].Undone = undone[items[i].ID]
	}
	return nil
}
