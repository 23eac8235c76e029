package projections

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/batch"
	"domicile/internal/eventstore"
)

var batches = projection{name: "batches", table: "batches", rows: rows{
	eventstore.BatchKind,
	func(set eventstore.Set) ([]byte, error) { return encodeRows(set.Batches, batchRows) },
}}

type batchRow struct {
	Batch     uuid.UUID   `json:"batch_id"`
	Kind      batch.Kind  `json:"kind"`
	StartedAt time.Time   `json:"started_at"`
	State     batch.State `json:"state"`
	Headers   string      `json:"headers"`
}

// missesListed keeps a row small. The tally counts them all.
const missesListed = 1000

func batchRows(b *batch.Batch) []batchRow {
	s := b.State()
	s.Missed = s.Missed[:min(len(s.Missed), missesListed)]
	return []batchRow{{b.ID(), s.Kind, s.At, s, s.Source.Headers}}
}

// Batch is an import or another change to many people.
type Batch struct {
	ID uuid.UUID
	batch.State
	ByName string // empty for the command line
}

// BatchList is a page of batches, newest first.
type BatchList struct {
	Page[Batch]
	Freshness Freshness
}

var selectBatches = selection[Batch]{
	columns: "batch_id, state, " + displayName("(state->>'by')::uuid"),
	targets: func(b *Batch) []any { return []any{&b.ID, &b.State, &b.ByName} },
	from:    "batches",
	order:   ordering{[]sortKey{{"started_at", "timestamptz"}, {"batch_id", "uuid"}}, true},
}

// Batches lists the batches of some kinds.
func (r *Reader) Batches(ctx context.Context, paging Paging, kinds ...batch.Kind) (list BatchList, err error) {
	var q query
	q.and("kind = ANY(" + q.arg(kinds) + ")")
	list.Freshness, err = r.read(ctx, "", func(tx pgx.Tx) error {
		list.Page, err = selectBatches.read(ctx, tx, q, paging)
		return err
	})
	return list, err
}

// Batch reads one batch, or returns [ErrNotFound].
func (r *Reader) Batch(ctx context.Context, id uuid.UUID) (b Batch, fresh Freshness, err error) {
	var q query
	q.and("batch_id = " + q.arg(id))
	fresh, err = r.read(ctx, "", func(tx pgx.Tx) error {
		b, err = selectBatches.readOne(ctx, tx, q)
		return err
	})
	return b, fresh, err
}

// LastMapping returns what the columns were read as when a file with these headers was last imported, or nil.
func (r *Reader) LastMapping(ctx context.Context, headers string) ([]string, error) {
	var last batch.State
	err := r.pool.QueryRow(ctx, `SELECT state FROM batches WHERE headers = $1 ORDER BY started_at DESC LIMIT 1`, headers).Scan(&last)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return nil, fmt.Errorf("look for an earlier import: %w", err)
	}
	return last.Source.Fields, nil
}
