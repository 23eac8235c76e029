package eventstore

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Claim is a value that only one stream may hold.
type Claim struct{ Scope, Value string }

// The scopes of claims.
const (
	NumberScope      = "number"
	AccountNameScope = "account_name"
	OwnRecordScope   = "own_record"
	IdentityScope    = "identity"
	OpenRequestScope = "open_request"
)

// holders maps claims to the streams that hold them.
type holders map[Claim]uuid.UUID

// holdersQuery finds the given claims, and all claims of the given streams.
const holdersQuery = `
	SELECT scope, value, stream_id FROM claims WHERE stream_id = ANY($3)
	UNION ALL
	SELECT scope, value, stream_id FROM claims JOIN unnest($1::text[], $2::text[]) AS wanted (scope, value) USING (scope, value)`

func (h holders) scan(rows pgx.Rows) error {
	var (
		claim  Claim
		holder uuid.UUID
	)
	_, err := pgx.ForEachRow(rows, []any{&claim.Scope, &claim.Value, &holder}, func() error {
		h[claim] = holder
		return nil
	})
	return err
}

func (h holders) columns() (scopes, values []string, streams []uuid.UUID) {
	for claim, holder := range h {
		scopes, values, streams = append(scopes, claim.Scope), append(values, claim.Value), append(streams, holder)
	}
	return scopes, values, streams
}

// queueReplace makes h the only claims of these streams.
func (h holders) queueReplace(batch *pgx.Batch, of []uuid.UUID, onConflict string) {
	scopes, values, streams := h.columns()
	batch.Queue(`DELETE FROM claims WHERE stream_id = ANY($1)`, uuids(of))
	batch.Queue(`INSERT INTO claims SELECT * FROM unnest($1::text[], $2::text[], $3::uuid[]) `+onConflict, scopes, values, uuids(streams))
}

// Holders says who holds each of these claims now. It serves early messages; the append decides.
func (s *Store) Holders(ctx context.Context, claims []Claim) (map[Claim]uuid.UUID, error) {
	wanted := holders{}
	for _, claim := range claims {
		wanted[claim] = uuid.Nil
	}
	scopes, values, _ := wanted.columns()
	found := holders{}
	rows, _ := s.pool.Query(ctx, holdersQuery, scopes, values, []uuid.UUID{})
	if err := found.scan(rows); err != nil {
		return nil, fmt.Errorf("look up claims: %w", err)
	}
	return found, nil
}

// Holder returns who holds one claim now, or the nil id.
func (s *Store) Holder(ctx context.Context, claim Claim) (uuid.UUID, error) {
	found, err := s.Holders(ctx, []Claim{claim})
	return found[claim], err
}

// RestoreClaims queues the statements that set the claims of these streams from their history.
// The caller holds the append lock.
func RestoreClaims(batch *pgx.Batch, ids []uuid.UUID, set Set) {
	restored := holders{}
	for _, typ := range aggregateTypes {
		typ.addClaims(&set, restored)
	}
	restored.queueReplace(batch, ids, `ON CONFLICT (scope, value) DO UPDATE SET stream_id = excluded.stream_id`)
}

// DropOrphanClaims queues the removal of claims whose holder is not in the log.
func DropOrphanClaims(batch *pgx.Batch) {
	batch.Queue(`DELETE FROM claims WHERE NOT EXISTS (SELECT FROM events WHERE events.stream_id = claims.stream_id)`)
}

// DrawNumbers returns n serial numbers that were never drawn before. There may be gaps.
func (s *Store) DrawNumbers(ctx context.Context, n int) ([]int64, error) {
	rows, _ := s.pool.Query(ctx, `SELECT nextval('generated_numbers') FROM generate_series(1, $1)`, n)
	serials, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return nil, fmt.Errorf("draw personnel numbers: %w", err)
	}
	return serials, nil
}
