package projections

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// Survivor returns the record that stands for a person now: p itself, or the last of a chain of merges.
func (r *Reader) Survivor(ctx context.Context, p *domain.Person) (*domain.Person, error) {
	return eventstore.Survivor(ctx, r.pool, p, eventstore.Latest)
}

// readMerged returns a person's other records, oldest first.
func readMerged(ctx context.Context, tx pgx.Tx, h domain.History) ([]Chronicle, error) {
	others, err := eventstore.MergedWith(ctx, tx, h)
	if err != nil || len(others) == 0 {
		return nil, err
	}
	ids := make([]uuid.UUID, len(others))
	for i, other := range others {
		ids[i] = other.ID
	}
	chronicles, err := readChronicles(ctx, tx, ids)
	return slices.SortedFunc(maps.Values(chronicles), func(a, b Chronicle) int {
		return a.Changes[0].RecordedAt.Compare(b.Changes[0].RecordedAt)
	}), err
}

// hasNumber finds a person by any number that is theirs: the present one, a former one, or that of a record that was merged into theirs.
func (q *query) hasNumber(number string) string {
	claim := eventstore.NumberClaim(number)
	return "e.person_id = (SELECT stream_id FROM claims WHERE scope = " + q.arg(claim.Scope) + " AND value = " + q.arg(claim.Value) + ")"
}
