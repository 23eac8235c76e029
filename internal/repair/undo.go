package repair

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/batch"
	"domicile/internal/access"
	"domicile/internal/eventstore"
	"domicile/projections"
)

const undoneAlready = "undo.done"

// Undo takes back what a batch did, for everyone who has not changed since.
type Undo struct{ Batch uuid.UUID }

// Kind implements [Request].
func (Undo) Kind() batch.Kind { return batch.Undo }

// Undoable is false for an erasure, which leaves nothing to go back to.
func Undoable(kind batch.Kind) bool { return kind == batch.Import || slices.Contains(Kinds, kind) }

func (u Undo) search(ctx context.Context, r *Repairer) (scope, error) {
	if u.Batch == uuid.Nil {
		return scope{}, domain.Refusal{{Field: "batch", Code: "batch.missing"}}
	}
	found, fresh, err := r.batch(ctx, u.Batch, nil)
	switch {
	case err != nil:
		return scope{}, err
	case !Undoable(found.Kind):
		return scope{}, domain.Refusal{{Code: "undo.final"}}
	case found.Status == batch.StatusRunning:
		return scope{}, domain.Refusal{{Code: "undo.running"}}
	}
	people, err := eventstore.PeopleOfBatch(ctx, r.pool, u.Batch)
	if err != nil {
		return scope{}, err
	}
	whom := scope{
		position: fresh.Position, people: people, undoes: u.Batch,
		step: func(h domain.History) commands.Step { return commands.Step{commands.UndoBatch(h, u.Batch)} },
	}
	if err := r.pool.Snapshot(ctx, func(tx *access.Tx) error { whom.leftOut = tx.Withheld(); return nil }); err != nil {
		return scope{}, err
	}
	if whom.relabels = found.Relabels; whom.relabels != (batch.Relabelling{}) {
		whom.relabels.TakeBack = !found.Relabels.TakeBack
	}
	if relabels, err := r.Relabels(ctx, u.Batch); err != nil || !relabels {
		return whom, err
	}
	return r.undoRelabelling(ctx, whom)
}

func (r *Repairer) batch(ctx context.Context, id uuid.UUID, kinds []batch.Kind) (projections.Batch, projections.Freshness, error) {
	return r.reader.Batch(ctx, id, projections.BatchesQuery{Kinds: kinds, Now: r.office.Settings(ctx).Now})
}
