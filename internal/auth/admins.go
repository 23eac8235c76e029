package auth

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"domicile/domain/account"
)

// Admins returns the accounts of the people who can manage the register, and the position as of which that holds.
// While passwords are off, that takes single sign-on.
func (v *Vault) Admins(ctx context.Context) (admins []uuid.UUID, position int64, _ error) {
	policy, err := v.Policy(ctx)
	if err != nil {
		return nil, 0, err
	}
	err = v.pool.QueryRow(ctx, `
		SELECT ARRAY(SELECT account_id FROM accounts WHERE role = $1 AND kind = $2 AND NOT disabled AND (single_sign_on OR NOT $3)),
		       (SELECT coalesce(max(position), 0) FROM events)`, account.Admin, account.Human, policy.PasswordsOff()).Scan(&admins, &position)
	if err != nil {
		return nil, 0, fmt.Errorf("look for the admins: %w", err)
	}
	return admins, position, nil
}
