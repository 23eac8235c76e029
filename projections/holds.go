package projections

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/retention"
	"domicile/internal/eventstore"
	"domicile/internal/project"
)

// The list only says who is held. Why is read from the log.
var _ = catalog.List(project.Projection{
	Name: "holds", Table: "holds",
	Rows: project.Per(eventstore.HoldKind, func(s eventstore.Set) []*retention.Hold { return s.Holds }, holdRows),
})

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

// Holds is how a person's legal holds were placed and lifted, oldest first.
type Holds struct {
	Steps     []domain.Recorded[retention.HoldEvent]
	Authors   Authors
	Freshness Freshness
}

// InForce reports whether the last step placed one.
func (h Holds) InForce() bool {
	if len(h.Steps) == 0 {
		return false
	}
	_, placed := h.Steps[len(h.Steps)-1].Event.(retention.HoldPlaced)
	return placed
}

// Holds reads straight from the log.
func (r *Reader) Holds(ctx context.Context, person uuid.UUID) (h Holds, err error) {
	h.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) (err error) {
		if h.Steps, err = eventstore.HoldActivity(ctx, tx, person); err == nil && len(h.Steps) > 0 {
			h.Authors, err = readAuthors(ctx, tx, positions(h.Steps))
		}
		return err
	})
	return h, err
}
