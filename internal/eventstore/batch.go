package eventstore

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/batch"
)

var batches = &aggregateType[*batch.Batch, batch.Event]{
	kind: BatchKind, events: batchEvents, empty: batch.New,
	fitsFirst: func(e batch.Event) bool {
		started, ok := e.(batch.Started)
		return ok && started.Relabels == batch.Relabelling{}
	},
	in: func(s *Set) *[]*batch.Batch { return &s.Batches },
}

var batchEvents = codec[batch.Event]{}.with(
	ofBatch[batch.Started],
	ofBatch[batch.Advanced],
	ofBatch[batch.Finished],
	ofBatch[batch.CutOff],
	ofBatch[batch.FileNameErased],

	// The second schema adds the value that is relabelled.
	ofBatch[batch.Started],
)

func ofBatch[E batch.Event](data []byte) (batch.Event, error) { return unmarshal[E](data) }

// PeopleOfBatch returns everyone who has an event from a batch.
func PeopleOfBatch(ctx context.Context, q Querier, id uuid.UUID) ([]uuid.UUID, error) {
	return streams(ctx, q, `SELECT DISTINCT stream_id FROM events WHERE batch_id = $1 AND stream_kind = $2`, id, PersonKind)
}

// Batch loads one batch as it is now, or returns [ErrNotFound].
func (s *Store) Batch(ctx context.Context, id uuid.UUID) (*batch.Batch, error) {
	return one(batches.fold(ctx, s.pool, []uuid.UUID{id}, Latest))
}
