package erasure

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/payroll"
)

// Extent is what goes besides the events of the person or the address, and what does not, for a preview.
type Extent struct {
	Merged   []Record // that merges have made one with theirs
	Doubles  int      // retracted registrations of the same people
	Requests int
	Remarks  int      // reasons and notes elsewhere that name what is erased
	Files    int      // names of imported files
	Accounts []string // by name
	Kept     []string // accounts that were theirs once, and stay

	Remnants     []Remnant
	Unsearched   int             // protected people, whose addresses and reasons the one who asks may not see
	MoreRemnants bool            // than [MaxRemnants]
	Payroll      []payroll.Known // whom the next hand-over will name by their id alone
}

// Extent sums the plan up.
func (p *Plan) Extent(ctx context.Context) (e Extent, err error) {
	e = Extent{
		Merged: p.merged, Doubles: p.doubles, Requests: len(p.Set.Requests), Remarks: len(p.remarks), Files: len(p.Set.Batches),
		Accounts: p.accounts, Kept: p.kept,
	}
	if len(p.people) == 0 {
		return e, nil
	}
	remnants, err := p.remnants(ctx)
	if err != nil {
		return e, err
	}
	e.Remnants, e.MoreRemnants = remnants[:min(len(remnants), MaxRemnants)], len(remnants) > MaxRemnants
	e.Payroll, err = payroll.Knows(ctx, p.q, p.people)
	return e, err
}

// KnownToPayroll is [Extent.Payroll] for any number of people, a part at a time.
func KnownToPayroll(ctx context.Context, q eventstore.Querier, people []uuid.UUID, take func([]payroll.Known) error) error {
	return new(doubles).each(ctx, q, people, func(histories []domain.History) error {
		ids := make([]uuid.UUID, len(histories))
		for i, h := range histories {
			ids[i] = h.ID
		}
		known, err := payroll.Knows(ctx, q, ids)
		if err != nil {
			return err
		}
		return take(known)
	})
}
