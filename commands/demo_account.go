package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain/account"
)

// CreateDemoAccount makes an invented account, which has no password.
type CreateDemoAccount struct {
	UserName, FullName string
	Role               account.Role
	Person             uuid.UUID
}

func (CreateDemoAccount) Name() string       { return "create-demo-account" }
func (CreateDemoAccount) subject() uuid.UUID { return uuid.Nil }
func (CreateDemoAccount) options() Options   { return Options{} }

func (c CreateDemoAccount) decide(_ context.Context, u *unitOfWork) error {
	_, err := u.create(account.Created{Name: c.UserName, FullName: c.FullName, Kind: account.Demo, Role: c.Role, Person: c.Person})
	return err
}

// DemoSignIn asks for no proof, and is refused for any account that is not invented.
type DemoSignIn struct{ AccountTarget }

func (DemoSignIn) Name() string { return "demo-sign-in" }

func (c DemoSignIn) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, func(a *account.Account) error { return u.signIn(a, account.ByDemo, false) })
}
