package commands

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
)

// AccountTarget names an account. It carries no version, because each sign-in makes a new one.
type AccountTarget struct {
	Account uuid.UUID `json:"-"`
	Options
}

func (t AccountTarget) subject() uuid.UUID { return t.Account }

// change loads the account and, unless a field is wrong, lets it decide.
func (t AccountTarget) change(ctx context.Context, u *unitOfWork, decide func(*account.Account) error) error {
	a, err := u.account(ctx, t.Account)
	if err != nil || u.invalid() {
		return err
	}
	return decide(a)
}

// AccountNamed returns the id of the account with a name, or [ErrNotFound].
func (s *Service) AccountNamed(ctx context.Context, name string) (uuid.UUID, error) {
	id, err := s.store.Holder(ctx, eventstore.AccountNameClaim(new(input).text("name", name, maxEmail)))
	if err == nil && id == uuid.Nil {
		err = ErrNotFound
	}
	return id, err
}

// ChangeRole gives an account another role, from its next request on.
type ChangeRole struct {
	AccountTarget
	Role string `json:"role"`
	Grant
}

func (ChangeRole) Name() string { return "change-role" }

func (c ChangeRole) decide(ctx context.Context, u *unitOfWork) error {
	role := u.role(c.Role)
	return c.change(ctx, u, func(a *account.Account) error {
		u.endSetupFor(a.State().Kind, role)
		access := a.State().Access
		if role == account.Employee {
			access = account.Access{}
		}
		access, err := u.grant(ctx, c.Grant, access)
		if err != nil || u.invalid() {
			return err
		}
		return a.ChangeRoleAndAccess(role, access, u.Actor)
	})
}

// RenameAccount changes the name to sign in with, and the one that the history shows.
type RenameAccount struct {
	AccountTarget
	UserName string `json:"name"`
	FullName string `json:"full_name,omitempty"`
	// A name that the user left alone in a form is kept as it is by now.
	KeepUserName bool `json:"-"`
	KeepFullName bool `json:"-"`
}

func (RenameAccount) Name() string { return "rename" }

func (c RenameAccount) decide(ctx context.Context, u *unitOfWork) error {
	name, fullName := u.accountName(c.UserName), u.text("full_name", c.FullName, maxText)
	return c.change(ctx, u, func(a *account.Account) error {
		if c.KeepUserName {
			name = a.State().Name
		}
		if c.KeepFullName {
			fullName = a.State().FullName
		}
		return a.Rename(name, fullName)
	})
}

// LinkPerson ties an account to the person with a personnel number. Without one it unties it.
// An account that was another person's loses its password, identity, sign-ins and links.
type LinkPerson struct {
	AccountTarget
	Number string `json:"number,omitempty"`
}

func (LinkPerson) Name() string { return "link-person" }

func (c LinkPerson) decide(ctx context.Context, u *unitOfWork) error {
	person, err := u.personByNumber(ctx, c.Number)
	if err != nil {
		return err
	}
	return c.change(ctx, u, func(a *account.Account) error { return u.linkPerson(ctx, a, person) })
}

// UnlinkIdentity forgets who an account is to the provider of single sign-on, and signs it out.
type UnlinkIdentity struct{ AccountTarget }

func (UnlinkIdentity) Name() string { return "unlink-identity" }

func (c UnlinkIdentity) decide(ctx context.Context, u *unitOfWork) error {
	u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, c.Account, auth.Session) })
	return c.change(ctx, u, (*account.Account).UnlinkIdentity)
}

// ResetPassword ends an account's password, sign-ins and links, and makes a one-time link with which to choose a new one.
type ResetPassword struct{ AccountTarget }

func (ResetPassword) Name() string { return "reset-password" }

func (c ResetPassword) decide(ctx context.Context, u *unitOfWork) error {
	// An invitation that was lost may be in the wrong hands too.
	u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, c.Account, auth.Link) })
	return c.change(ctx, u, u.issueLink)
}

// DisableAccount ends an account's sign-ins, tokens and links at once.
type DisableAccount struct{ AccountTarget }

func (DisableAccount) Name() string { return "disable" }

func (c DisableAccount) decide(ctx context.Context, u *unitOfWork) error {
	u.endWaysIn(c.Account)
	return c.change(ctx, u, func(a *account.Account) error { return a.Disable(u.Actor) })
}

// endWaysIn goes with disabling. The password and the second factor stay, so that enabling weakens nothing.
func (u *unitOfWork) endWaysIn(id uuid.UUID) {
	u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, id, auth.Session, auth.API, auth.Link, auth.Device) })
}

// EnableAccount lets a disabled account sign in again.
type EnableAccount struct{ AccountTarget }

func (EnableAccount) Name() string { return "enable" }

func (c EnableAccount) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, (*account.Account).Enable)
}
