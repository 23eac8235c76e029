package repair

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/domain"
)

// Outline drops the people's histories, so that the plan is small enough to keep between the pages of its preview.
// Its rows then have just their id and outcome, until [Repairer.Fill] reads some again.
func (p *Plan) Outline() {
	for i, row := range p.Rows {
		p.Rows[i] = Row{Before: domain.History{ID: row.Before.ID}, Outcome: row.Outcome}
	}
}

// LeaveOut replaces the people whom the user leaves out.
func (p *Plan) LeaveOut(people []uuid.UUID) {
	out := setOf(people)
	for i := range p.Rows {
		switch row := &p.Rows[i]; {
		case row.Outcome == LeftAlone:
		case out[row.Before.ID]:
			row.Outcome = LeftOut
		default:
			row.Outcome = Changed
		}
	}
}

// Fill returns some rows of an outline in full, at the cost of just those. The plan is no longer current if one has another outcome now.
func (r *Repairer) Fill(ctx context.Context, plan *Plan, outlined []Row) (rows []Row, current bool, _ error) {
	people, leftOut := make([]uuid.UUID, len(outlined)), map[uuid.UUID]bool{}
	for i, row := range outlined {
		people[i], leftOut[row.Before.ID] = row.Before.ID, row.Outcome == LeftOut
	}
	rows, err := r.rows(ctx, plan, people, leftOut)
	slices.SortFunc(rows, func(a, b Row) int { return slices.Index(people, a.Before.ID) - slices.Index(people, b.Before.ID) })
	return rows, slices.EqualFunc(rows, outlined, func(a, b Row) bool { return a.Outcome == b.Outcome }), err
}
