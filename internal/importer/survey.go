package importer

import (
	"cmp"
	"context"
	"slices"
	"unique"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// finding is a problem that the check of a row's commands has found. It may depend on the rows that were checked along.
type finding struct {
	row     int
	problem unique.Handle[domain.Problem]
}

// Survey is [Importer.Walk] for a preview with pages: its plan can give any rows again, with [Importer.Rows].
func (im *Importer) Survey(ctx context.Context, file *File, options Options, visit func(*Row) error) (*Plan, error) {
	plan, err := im.match(ctx, file, options)
	if err != nil {
		return nil, err
	}
	plan.checked = []finding{}
	return plan, im.walk(ctx, plan, visit)
}

// Rows returns some rows as their survey saw them, at the cost of just those. If one of their people has changed since,
// that row is overtaken, and the plan is no longer current. One goroutine may use a plan at a time.
func (im *Importer) Rows(ctx context.Context, plan *Plan, numbers []int) (rows []*Row, current bool, err error) {
	rows, err = im.judge(ctx, plan, plan.entriesOf(numbers))
	for _, r := range rows {
		i, _ := slices.BinarySearchFunc(plan.checked, r.Number, func(f finding, row int) int { return cmp.Compare(f.row, row) })
		for ; i < len(plan.checked) && plan.checked[i].row == r.Number; i++ {
			r.noteChecked(plan.checked[i].problem.Value())
		}
		if r.stale() {
			r.past.overtaken = true
		}
		plan.conclude(r)
	}
	return rows, !slices.ContainsFunc(rows, (*Row).stale), err
}

func (p *Plan) entriesOf(numbers []int) []*entry {
	entries := make([]*entry, len(numbers))
	for i, number := range numbers {
		entries[i] = p.entries[p.File.index(number)]
	}
	return entries
}

// stale reports whether the row's person has changed since its plan was made.
func (r *Row) stale() bool {
	return r.past != nil && r.past.record.Version() != r.acquaintance().version
}

// Present returns what some people are called today, in their order. It leaves out whoever is no longer in the register.
func (im *Importer) Present(ctx context.Context, ids []uuid.UUID) (people []Someone, _ error) {
	histories, err := eventstore.Histories(ctx, im.pool, ids, eventstore.Latest)
	today := im.office.Settings(ctx).Today
	for _, h := range histories {
		if p := h.Person(); p.Listed() {
			people = append(people, Someone{h.ID, p.DetailsOn(today).Number, p.DetailsOn(today).Name})
		}
	}
	slices.SortFunc(people, func(a, b Someone) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return people, err
}
