package projections

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// ErrNotFound means that there is no such person.
var ErrNotFound = eventstore.ErrNotFound

// History reads one person straight from the log, so it is never behind.
func (r *Reader) History(ctx context.Context, id uuid.UUID) (history domain.History, fresh Freshness, err error) {
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		history, err = eventstore.History(ctx, tx, id)
		return err
	})
	return history, fresh, err
}
