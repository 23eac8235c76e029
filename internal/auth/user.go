package auth

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/platform/errclass"
)

// User is whoever sent a request. The zero value is nobody, who may do nothing.
type User struct {
	Account     uuid.UUID
	Name        string
	FullName    string
	Kind        account.Kind
	Role        account.Role
	Person      uuid.UUID // whose record is their own, or nil
	HasPassword bool
	Token       uuid.UUID
	Proof       Proof
	Access      account.Access
}

// SignedIn tells a user from nobody.
func (u User) SignedIn() bool { return u.Account != uuid.Nil }

// May reports whether the user has at least a role.
func (u User) May(role account.Role) bool { return u.Role.Includes(role) }

// Display is what to call the user.
func (u User) Display() string { return cmp.Or(u.FullName, u.Name) }

// roleInEffect is SQL for the lesser of the roles of a token t and of its account a.
var roleInEffect = func() string {
	var cases strings.Builder
	for _, role := range account.Roles() {
		fmt.Fprintf(&cases, " WHEN '%[1]s' IN (t.role, a.role) THEN '%[1]s'", role)
	}
	return "CASE" + cases.String() + " ELSE '' END"
}()

// Authenticate returns the user that a session or API token stands for, or [ErrUnknownToken]. It caches
// nothing, so disabling an account or changing its role holds from the next request on.
// A request that is not active, such as a page's poll, does not keep a session alive.
func (v *Vault) Authenticate(ctx context.Context, kind Kind, secret string, active bool) (User, error) {
	var (
		u       User
		outworn bool
	)
	err := v.pool.QueryRow(ctx, `
		SELECT account_id, name, full_name, a.kind, `+roleInEffect+`, person_id, has_password, token_id, `+AccessColumn+`,
		       coalesce(used_at < now() - interval '1 minute', true), `+proofColumns+`
		FROM tokens t JOIN accounts a USING (account_id)
		WHERE hash = $1 AND t.kind = $2 AND NOT disabled AND `+unexpired+`
		  AND (t.kind = $3 OR coalesce(used_at, created_at) > now() - $4::interval)`, digest(secret), kind, API, SessionIdle,
	).Scan(&u.Account, &u.Name, &u.FullName, &u.Kind, &u.Role, &u.Person, &u.HasPassword, &u.Token, &u.Access, &outworn,
		&u.Proof.ByProvider, &u.Proof.SecondFactor, &u.Proof.Stale)
	if err != nil {
		return User{}, lookUpError(err)
	}
	if err := v.applyPolicy(ctx, kind, &u); err != nil {
		return User{}, err
	}
	if active && outworn {
		// Reading goes on while the database cannot write.
		_, err := v.pool.Exec(ctx, `UPDATE tokens SET used_at = now() WHERE token_id = $1`, u.Token)
		if err != nil && !errclass.Of(err).CannotWrite() {
			return User{}, fmt.Errorf("note the use of a token: %w", err)
		}
	}
	return u, nil
}

// SignOut ends the session that has a secret, if there is one.
func (v *Vault) SignOut(ctx context.Context, secret string) error {
	return v.endSessions(ctx, `hash = $2`, digest(secret))
}

// SignOutElsewhere ends the user's other sessions.
func (v *Vault) SignOutElsewhere(ctx context.Context, u User) error {
	return v.endSessions(ctx, `account_id = $2 AND token_id <> $3`, u.Account, u.Token)
}

func (v *Vault) endSessions(ctx context.Context, which string, args ...any) error {
	if _, err := v.pool.Exec(ctx, `DELETE FROM tokens WHERE kind = $1 AND `+which, append([]any{Session}, args...)...); err != nil {
		return fmt.Errorf("sign out: %w", err)
	}
	return nil
}
