package erasure

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/batch"
	"domicile/internal/eventstore"
)

// files knows the names of all imported files.
type files struct {
	bookmark
	all []file
}

type file struct {
	batch  uuid.UUID
	name   string
	single bool // it changed one person
}

func (f *files) catchUp(ctx context.Context, q eventstore.Querier) error {
	var one file
	return f.advance(ctx, q, `
		SELECT stream_id, data #>> '{source, file}', data->>'planned' = '1' FROM events
		WHERE type = 'BatchStarted' AND data #>> '{source, file}' IS NOT NULL AND position > $1 AND position <= $2`,
		[]any{&one.batch, &one.name, &one.single}, func() { f.all = append(f.all, one) })
}

// takeFiles takes the name of a file that has a clue in it, or that changed nobody but one of the erased.
func (p *Plan) takeFiles(ctx context.Context, known *files) error {
	if err := known.catchUp(ctx, p.q); err != nil {
		return err
	}
	var named []uuid.UUID
	for _, f := range known.all {
		if f.single && p.batches[f.batch] || p.sought.weigh(f.name) >= trace {
			named = append(named, f.batch)
		}
	}
	found, err := eventstore.Fold(ctx, p.q, eventstore.BatchKind, named, eventstore.Latest)
	for _, b := range found.Batches {
		if b.State().Source.File != "" { // or an earlier plan has taken it
			p.Set.Batches = append(p.Set.Batches, b.Then(batch.FileNameErased{}))
		}
	}
	return err
}
