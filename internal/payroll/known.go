package payroll

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// Known is a person as one payroll was last given them.
type Known struct {
	Person uuid.UUID
	Number string
	Name   domain.Name
	Group  string
}

// Knows returns those of some people whom a payroll has, in their order. A baseline counts, and a voided hand-over does not.
func Knows(ctx context.Context, q eventstore.Querier, people []uuid.UUID) (known []Known, _ error) {
	ledger, err := eventstore.Handovers(ctx, q)
	if err != nil {
		return nil, err
	}
	given, err := Comparison{Ledger: ledger}.given(ctx, q, people)
	for _, id := range people {
		for _, view := range given[id].Views() {
			known = append(known, Known{id, view.Number, view.Name, view.Group})
		}
	}
	return known, err
}
