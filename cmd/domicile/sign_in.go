package main

import (
	"context"
	"fmt"

	"domicile/commands"
	"domicile/internal/app"
)

type signInCmd struct {
	AllowPasswords allowPasswordsCmd `cmd:"" help:"Let passwords and one-time links work again, after an admin has switched them off."`
	EndSessions    endSessionsCmd    `cmd:"" help:"Sign everyone out. Tokens for the API go on working."`
}

type (
	allowPasswordsCmd         struct{}
	endSessionsCmd            struct{}
	userRemoveSecondFactorCmd struct{ accountName }
)

func (allowPasswordsCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.openExisting(ctx, c.log, func(a *app.App) error {
		return c.confirm(ctx, a, commands.SwitchPasswordsOn{}, `Passwords work again. "domicile user reset-password NAME" helps whoever has none.`)
	})
}

func (endSessionsCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.openExisting(ctx, c.log, func(a *app.App) error {
		return c.confirm(ctx, a, commands.EndAllSessions{}, "Everyone is signed out.")
	})
}

func (u userRemoveSecondFactorCmd) Run(ctx context.Context, db *database, c *console) error {
	return u.find(ctx, db, c, func(a *app.App, target commands.AccountTarget) error {
		return c.confirm(ctx, a, commands.RemoveSecondFactor{AccountTarget: target}, "The second factor is removed. The account's sign-ins have ended.")
	})
}

// warnOfNoPasswords follows a link that may be of no use yet.
func (c *console) warnOfNoPasswords(ctx context.Context, a *app.App) error {
	policy, err := a.Vault.Policy(ctx)
	if err == nil && policy.PasswordsOff() {
		fmt.Fprintln(c.err, `Passwords are switched off, so the link works only after "domicile sign-in allow-passwords".`)
	}
	return err
}
