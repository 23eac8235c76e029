package office

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Columns returns those that a user has chosen for a list's page, or nil if they have made no choice.
func (o *Office) Columns(ctx context.Context, account uuid.UUID, list string) (columns []string, _ error) {
	err := o.pool.QueryRow(ctx, `SELECT (SELECT columns FROM chosen_columns WHERE account_id = $1 AND list = $2)`, account, list).Scan(&columns)
	if err != nil {
		return nil, fmt.Errorf("read the chosen columns: %w", err)
	}
	return columns, nil
}

// ChooseColumns remembers a user's choice. Without any columns it forgets it.
func (o *Office) ChooseColumns(ctx context.Context, account uuid.UUID, list string, columns []string) (err error) {
	if len(columns) == 0 {
		_, err = o.pool.Exec(ctx, `DELETE FROM chosen_columns WHERE account_id = $1 AND list = $2`, account, list)
	} else {
		_, err = o.pool.Exec(ctx, `
			INSERT INTO chosen_columns VALUES ($1, $2, $3)
			ON CONFLICT (account_id, list) DO UPDATE SET columns = excluded.columns`, account, list, columns)
	}
	if err != nil {
		return fmt.Errorf("store the chosen columns: %w", err)
	}
	return nil
}

// QueueForgetColumns forgets all of an account's choices.
func QueueForgetColumns(batch *pgx.Batch, account uuid.UUID) {
	batch.Queue(`DELETE FROM chosen_columns WHERE account_id = $1`, account)
}
