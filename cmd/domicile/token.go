package main

import (
	"context"

	"domicile/commands"
	"domicile/internal/app"
)

type tokenCmd struct {
	Create tokenCreateCmd `cmd:"" help:"Make a token for the API, and print it alone."`
}

type tokenCreateCmd struct {
	Name string `arg:"" help:"The program that will use it. The history shows this name."`
	Role string `required:"" enum:"admin,editor,viewer" placeholder:"admin|editor|viewer" help:"What the token may do."`
}

func (t tokenCreateCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.open(ctx, c.log, func(a *app.App) error {
		outcome, err := do(ctx, a, commands.CreateToken{Program: t.Name, Role: t.Role})
		if err == nil {
			c.printf("%s\n", outcome.Tokens[0].Secret)
		}
		return err
	})
}
