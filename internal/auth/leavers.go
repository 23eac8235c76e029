package auth

import (
	"context"
	"fmt"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// OfLeavers returns the enabled accounts of those who left for good before a day.
func (v *Vault) OfLeavers(ctx context.Context, before civil.Date) ([]uuid.UUID, error) {
	rows, _ := v.pool.Query(ctx, `
		SELECT account_id FROM accounts JOIN employees USING (person_id)
		WHERE NOT disabled AND has_left AND last_day = '9999-12-31' AND left_on < $1::date ORDER BY left_on, account_id`, before.String())
	accounts, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return nil, fmt.Errorf("look for leavers' accounts: %w", err)
	}
	return accounts, nil
}
