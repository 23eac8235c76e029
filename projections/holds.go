package projections

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/retention"
	"domicile/internal/eventstore"
)

// The list only says who is held. Why is read from the log.
var legalHolds = projection{name: "holds", table: "holds", rows: rows{
	eventstore.HoldKind,
	func(set eventstore.Set) ([]byte, error) { return encodeRows(set.Holds, holdRows) },
}}

type holdRow struct {
	Hold   uuid.UUID `json:"hold_id"`
	Person uuid.UUID `json:"person_id"`
}

func holdRows(h *retention.Hold) []holdRow {
	if person, ok := h.InForce(); ok {
		return []holdRow{{h.ID(), person}}
	}
	return nil
}

// HoldStep is the placing or lifting of a legal hold.
type HoldStep struct {
	Placed     bool
	Reason     string
	RecordedAt time.Time
	By         string // empty for the command line
}

// Holds returns how a person's legal holds were placed and lifted, newest first.
func (r *Reader) Holds(ctx context.Context, person uuid.UUID) (steps []HoldStep, fresh Freshness, err error) {
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		activity, err := eventstore.HoldActivity(ctx, tx, person)
		if err != nil || len(activity) == 0 {
			return err
		}
		authors, err := readAuthors(ctx, tx, positions(activity))
		for _, c := range slices.Backward(activity) {
			_, placed := c.Event.(retention.HoldPlaced)
			steps = append(steps, HoldStep{placed, c.Reason, c.RecordedAt, authors[c.Position].By})
		}
		return err
	})
	return steps, fresh, err
}
