package commands

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
)

// CreateToken makes a token for the API. It belongs to a program's
// account, which is made if need be, and whose name the history shows.
type CreateToken struct {
	Options
	Program string `json:"name"`
	Role    string `json:"role"`
	// Expires is the last day on which it works. Without one it works until it is revoked.
	Expires string `json:"expires,omitempty"`
	// Grant becomes that of a new program. One that exists must have it already.
	Grant
}

func (CreateToken) Name() string       { return "create-token" }
func (CreateToken) subject() uuid.UUID { return uuid.Nil }

func (c CreateToken) decide(ctx context.Context, u *unitOfWork) error {
	name, role := u.accountName(c.Program), u.role(c.Role)
	lastDay := u.anyDate("expires", c.Expires)
	if !lastDay.IsZero() && lastDay.Before(u.today) {
		u.fail(domain.Problem{Field: "expires", Code: "token.past", Day: lastDay})
	}
	asked, err := u.firstGrant(ctx, c.Grant)
	if err != nil || u.invalid() {
		return err
	}
	a, err := u.programAccount(ctx, name, role)
	if err == nil {
		err = c.matchAccess(ctx, u, a, asked)
	}
	if err != nil {
		return err
	}
	token := auth.NewToken(auth.API, a.ID(), 0)
	if token.Role = role; !lastDay.IsZero() {
		token.ExpireAfter(lastDay, u.zone)
	}
	u.issue(token)
	return a.CreateExpiringToken(token.ID, role, lastDay)
}

// matchAccess gives a new program what was asked for. All tokens of a program have its access,
// so a further one changes nothing for the others, and may see less than was asked for but never more.
func (c CreateToken) matchAccess(ctx context.Context, u *unitOfWork, a *account.Account, asked account.Access) error {
	if a.Version() == len(a.Unsaved()) {
		return giveFirst(a, asked)
	}
	has := a.State().Access
	rights, err := u.grant(ctx, Grant{Allow: c.Allow, Deny: c.Deny}, has)
	for fact, values := range asked.Scope.All() {
		rights.Scope = rights.Scope.With(fact, values...)
	}
	switch {
	case err != nil:
		return err
	case rights != has:
		return domain.Refusal{{Field: "name", Code: "token.other_access", Value: a.State().Name}}
	case has.Protected && !asked.Protected:
		return domain.Refusal{{Field: "name", Code: "token.protected", Value: a.State().Name}}
	case asked != has:
		u.notice([]domain.Problem{{Field: "name", Code: "token.limited", Value: a.State().Name, Warning: true}})
	}
	return nil
}

// programAccount returns a program's account that has at least a role. Its older tokens gain nothing by that.
// A person's name is refused, so that nobody can make changes under it.
func (u *unitOfWork) programAccount(ctx context.Context, name string, role account.Role) (*account.Account, error) {
	id, err := u.AccountNamed(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return u.create(account.Created{Name: name, Kind: account.Program, Role: role})
	} else if err != nil {
		return nil, err
	}
	a, err := u.account(ctx, id)
	switch {
	case err != nil:
		return nil, err
	case a.State().Kind != account.Program:
		return nil, domain.Refusal{{Field: "name", Code: "account.name_taken"}}
	case a.State().Role.Includes(role):
		return a, nil
	default:
		was := a.State().Role
		u.also(func(batch *pgx.Batch) { auth.QueueLimit(batch, id, was) })
		return a, a.ChangeRole(role, u.Actor)
	}
}

// RevokeToken ends a token of the API at once.
type RevokeToken struct {
	Options
	Token uuid.UUID `json:"-"`
}

func (RevokeToken) Name() string         { return "revoke" }
func (c RevokeToken) subject() uuid.UUID { return c.Token }

func (c RevokeToken) decide(ctx context.Context, u *unitOfWork) error {
	owner, err := u.vault.Owner(ctx, c.Token)
	if errors.Is(err, auth.ErrUnknownToken) {
		return ErrNotFound
	} else if err != nil {
		return err
	}
	a, err := u.account(ctx, owner)
	if err == nil {
		a.RevokeToken(c.Token)
		u.also(func(batch *pgx.Batch) { auth.QueueRevoke(batch, c.Token) })
	}
	return err
}
