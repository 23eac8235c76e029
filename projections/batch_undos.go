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
	Erased int       // others, who were erased and so have nothing left to undo
	Latest uuid.UUID // the last undo; nil if there is none
}

// Whole reports whether nothing is left of a batch with that tally.
func (u Undoing) Whole(t batch.Tally) bool { return u.People > 0 && u.People+u.Erased >= t.Changed() }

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
	if len(undos) == 0 {
		return nil
	}
	erased, err := erasedByBatch(ctx, tx)
	if err != nil {
		return err
	}
	undone := sumUndos(undos, func(undo undoRow) int { return undo.Tally.Changed() })
	undoneAndErased := sumUndos(undos, func(undo undoRow) int { return erased[undo.ID] })
	for i, item := range items {
		if sum, found := undone[item.ID]; found {
			sum.Erased = erased[item.ID] - undoneAndErased[item.ID].People
			items[i].Undone = sum
		}
	}
	return nil
}

// sumUndos adds up, for each batch, the people whose undo still stands. count says how many an undo has changed.
func sumUndos(undos []undoRow, count func(undoRow) int) map[uuid.UUID]Undoing {
	undone := map[uuid.UUID]Undoing{}
	for _, undo := range slices.Backward(undos) {
		if standing := count(undo) - undone[undo.ID].People; standing > 0 {
			sum := undone[undo.Undoes]
			if sum.People += standing; sum.Latest == uuid.Nil {
				sum.Latest = undo.ID
			}
			undone[undo.Undoes] = sum
		}
	}
	return undone
}

// erasedByBatch counts the erased among each batch's people. It starts from the erasures, so a large batch costs no more.
func erasedByBatch(ctx context.Context, tx pgx.Tx) (map[uuid.UUID]int, error) {
	rows, _ := tx.Query(ctx, `
		SELECT theirs.batch_id, count(*) FROM events erasure,
			LATERAL (SELECT DISTINCT batch_id FROM events WHERE stream_id = erasure.stream_id) AS theirs
		WHERE erasure.type = 'PersonErased' AND theirs.batch_id IS NOT NULL GROUP BY 1`)
	var (
		id     uuid.UUID
		people int
		erased = map[uuid.UUID]int{}
	)
	if _, err := pgx.ForEachRow(rows, []any{&id, &people}, func() error { erased[id] = people; return nil }); err != nil {
		return nil, fmt.Errorf("count the erased people of batches: %w", err)
	}
	return erased, nil
}
