package picklist

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// FormerNamesInUse returns a payroll group's former names that somebody still has, and under which they belong to it.
// No other fact has any.
func (l *Lists) FormerNamesInUse(ctx context.Context, q eventstore.Querier, fact domain.Fact, value string) (names []string, _ error) {
	for _, former := range l.ledger.FormerNames() {
		if !IsGroup(fact) || l.ledger.Name(former) != value {
			continue
		}
		if had, err := HadByOthers(ctx, q, fact, former, uuid.Nil); err != nil {
			return nil, err
		} else if had {
			names = append(names, former)
		}
	}
	return names, nil
}
