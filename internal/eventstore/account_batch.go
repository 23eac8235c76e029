package eventstore

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/account"
)

// ScopeChangeOf adds up what a batch has done to an account's scope.
func ScopeChangeOf(ctx context.Context, q Querier, batch, id uuid.UUID) (added, removed account.Scope, _ error) {
	records, err := queryRecords(ctx, q, `SELECT `+recordColumns+` FROM events e WHERE stream_id = $1 AND batch_id = $2`, id, batch)
	if err != nil {
		return added, removed, err
	}
	for _, r := range records {
		c, err := accounts.decode(r)
		if err != nil {
			return added, removed, err
		}
		if e, ok := c.Event.(account.AccessChanged); ok {
			added, removed = added.Plus(e.Added), removed.Plus(e.Removed)
		}
	}
	return added, removed, nil
}
