package auth

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/account"
	"domicile/internal/eventstore"
)

// Listed describes a session or an API token without giving it away.
type Listed struct {
	ID        uuid.UUID
	Account   uuid.UUID
	Name      string       // the account's
	Role      account.Role // in effect
	CreatedAt time.Time
	UsedAt    *time.Time     // to the minute; nil if never
	ExpiresAt *time.Time     // nil if never
	Access    account.Access // the account's
}

// APITokens lists the API tokens that work, by name, and says how current the list is.
func (v *Vault) APITokens(ctx context.Context) (tokens []Listed, stamp eventstore.Stamp, err error) {
	// The stamp comes first, so the rows hold at least what it says.
	if stamp, err = eventstore.StampAt(ctx, v.pool, eventstore.Latest); err == nil {
		tokens, err = ListAPITokens(ctx, v.pool)
	}
	return tokens, stamp, err
}

// ListAPITokens lists the API tokens that work, by name, in the caller's snapshot.
func ListAPITokens(ctx context.Context, q eventstore.Querier) ([]Listed, error) {
	return list(ctx, q, `t.kind = $1`, API)
}

// Sessions lists where an account is signed in.
func (v *Vault) Sessions(ctx context.Context, owner uuid.UUID) ([]Listed, error) {
	return list(ctx, v.pool, `t.kind = $1 AND account_id = $2 AND coalesce(used_at, created_at) > now() - $3::interval`, Session, owner, SessionIdle)
}

func list(ctx context.Context, q eventstore.Querier, condition string, args ...any) ([]Listed, error) {
	rows, _ := q.Query(ctx, `
		SELECT token_id, account_id, name, `+roleInEffect+`, created_at, used_at, expires_at, `+AccessColumn+`
		FROM tokens t JOIN accounts a USING (account_id)
		WHERE `+condition+` AND `+unexpired+` ORDER BY name, created_at`, args...)
	tokens, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Listed])
	if err != nil {
		return nil, fmt.Errorf("list tokens: %w", err)
	}
	return tokens, nil
}
