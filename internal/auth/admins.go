package auth

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"domicile/domain/account"
)

// Admins returns the accounts of the people who can manage the register, and the position as of which that holds.
func (v *Vault) Admins(ctx context.Context) (admins []uuid.UUID, position int64, _ error) {
	err := v.pool.QueryRow(ctx, `
		SELECT ARRAY(SELECT account_id FROM accounts WHERE role = $1 AND kind = $2 AND NOT disabled),
		       (SELECT coalesce(max(position), 0) FROM events)`, account.Admin, account.Human).Scan(&admins, &position)
	if err != nil {
		return nil, 0, fmt.Errorf("look for the admins: %w", err)
	}
	return admins, position, nil
}
