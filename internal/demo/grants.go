package demo

import (
	"context"
	"fmt"

	"domicile/commands"
	"domicile/domain/account"
)

// openScopedAccount invents a clerk who looks after one department, and takes no files.
func (c *clerk) openScopedAccount(ctx context.Context) error {
	admin, err := c.app.Commands.AccountNamed(ctx, "demo-admin")
	if err != nil {
		return err
	}
	made, err := c.app.Commands.Do(ctx, commands.CreateDemoAccount{UserName: "demo-sales", FullName: "Selma Beispiel", Role: account.Editor})
	if err == nil {
		_, err = c.app.Commands.Do(ctx, commands.ChangeAccess{
			AccountTarget: commands.AccountTarget{Account: made.ID, Options: commands.Options{Actor: admin}},
			Grant:         commands.Grant{Scope: &map[string][]string{"department": {"Sales"}}, Deny: &[]string{"export"}},
		})
	}
	if err != nil {
		return fmt.Errorf("invent an account with a scope: %w", err)
	}
	return nil
}
