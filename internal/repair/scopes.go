package repair

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/batch"
	"domicile/internal/auth"
	"domicile/internal/picklist"
)

// widened names the accounts whose scope has only one of two values that become one.
func (r *Repairer) widened(ctx context.Context, relabels batch.Relabelling) (names []string, _ error) {
	fact, known := picklist.Fact(relabels.Fact)
	if !known || relabels.Separates() {
		return nil, nil
	}
	lost, got := relabels.Way()
	inUse, err := picklist.HadByOthers(ctx, r.pool, fact, got, uuid.Nil)
	if err != nil {
		return nil, err
	}
	scoped, err := auth.ScopesNaming(ctx, r.pool, fact, lost, got)
	for _, s := range scoped {
		if !s.Scope.Has(fact, lost) || inUse && !s.Scope.Has(fact, got) {
			names = append(names, s.Name)
		}
	}
	return names, err
}
