package payroll

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"domicile/internal/platform/admission"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"domicile/domain/handover"
	"domicile/internal/eventstore"
)

// MaxDraftTime is how long a closing may take. A draft is swept only when it is many times as old.
const MaxDraftTime = admission.TimeLimit

// Archive keeps the rows of hand-overs.
type Archive struct {
	pool  *pgxpool.Pool
	store *eventstore.Store
}

// NewArchive returns the archive beside a log.
func NewArchive(pool *pgxpool.Pool, store *eventstore.Store) *Archive {
	return &Archive{pool: pool, store: store}
}

// Draft stores a comparison's rows under an id. They mean nothing until an event closes
// that id, so they can go in chunk by chunk while other saves go on.
func (a *Archive) Draft(ctx context.Context, id uuid.UUID, c Comparison) (tally handover.Tally, err error) {
	if _, err := a.pool.Exec(ctx, `INSERT INTO handover_drafts (handover_id) VALUES ($1)`, id); err != nil {
		return tally, fmt.Errorf("begin a hand-over: %w", err)
	}
	candidates, err := c.Candidates(ctx, a.pool)
	if err != nil {
		return tally, err
	}
	for ids := range slices.Chunk(candidates, Chunk) {
		rows, err := a.add(ctx, id, c, ids)
		if err != nil {
			return tally, fmt.Errorf("store a hand-over's rows: %w", err)
		}
		for _, row := range slices.Concat(slices.Collect(maps.Values(rows))...) {
			tally.Count(row)
		}
	}
	return tally, nil
}

// add compares outside the append lock, and under it compares again whoever has an event since.
// So an erasure either comes first and is seen, or comes later and finds the rows to blank.
func (a *Archive) add(ctx context.Context, id uuid.UUID, c Comparison, ids []uuid.UUID) (map[uuid.UUID][]handover.Row, error) {
	comparedAt, err := eventstore.Head(ctx, a.pool)
	if err != nil {
		return nil, err
	}
	rows, err := c.Rows(ctx, a.pool, ids)
	if err != nil {
		return nil, err
	}
	encoded, err := encode(id, rows)
	if err != nil {
		return nil, err
	}
	return rows, a.store.Exclusively(ctx, func(q eventstore.Querier, head int64, writes *pgx.Batch) error {
		changed, err := eventstore.ChangedAmong(ctx, q, ids, comparedAt, head)
		if err != nil {
			return err
		}
		if len(changed) > 0 {
			again, err := c.Rows(ctx, q, changed)
			if err != nil {
				return err
			}
			maps.Copy(rows, again)
			if encoded, err = encode(id, rows); err != nil {
				return err
			}
		}
		writes.Queue(`INSERT INTO handover_rows SELECT * FROM jsonb_populate_recordset(NULL::handover_rows, $1::jsonb)`, string(encoded))
		return nil
	})
}

// encode writes a JSON array whose names are the table's columns.
func encode(id uuid.UUID, byPerson map[uuid.UUID][]handover.Row) ([]byte, error) {
	type stored struct {
		handover.Row
		Handover  uuid.UUID `json:"handover_id"`
		Part      int       `json:"part"`
		SortName  string    `json:"sort_name"`
		GivenName string    `json:"given_name"`
	}
	all := []stored{}
	for _, rows := range byPerson {
		for part, row := range rows {
			name := rows[len(rows)-1].Who().Name // one for all their rows, to keep them in order
			all = append(all, stored{row, id, part, cmp.Or(name.Family, name.Given), name.Given})
		}
	}
	return json.Marshal(all)
}

// QueueKeep ends a draft in the transaction that closes it.
func QueueKeep(batch *pgx.Batch, id uuid.UUID) {
	batch.Queue(`DELETE FROM handover_drafts WHERE handover_id = $1`, id)
}

// Discard deletes the rows of a draft. It leaves those of a hand-over that was closed after all.
func (a *Archive) Discard(ctx context.Context, id uuid.UUID) error {
	return a.discard(ctx, `handover_id = $1`, id)
}

// Sweep discards the drafts that a crash has left.
func (a *Archive) Sweep(ctx context.Context) error {
	return a.discard(ctx, `started_at < now() - $1::interval`, 24*MaxDraftTime)
}

func (a *Archive) discard(ctx context.Context, condition string, args ...any) error {
	_, err := a.pool.Exec(ctx, `
		WITH gone AS (DELETE FROM handover_drafts WHERE `+condition+` RETURNING handover_id)
		DELETE FROM handover_rows WHERE handover_id IN (SELECT handover_id FROM gone)`, args...)
	if err != nil {
		return fmt.Errorf("discard a hand-over that was not closed: %w", err)
	}
	return nil
}
