package main

import (
	"context"
	"errors"
	"strings"

	"domicile/commands"
	"domicile/internal/app"
)

type tokenCmd struct {
	Create tokenCreateCmd `cmd:"" help:"Make a token for the API, and print it alone."`
}

type tokenCreateCmd struct {
	Name string `arg:"" help:"The program that will use it. The history shows this name."`
	Role string `required:"" enum:"admin,editor,viewer" placeholder:"admin|editor|viewer" help:"What the token may do."`

	Expires *string    `placeholder:"DATE" help:"The last day on which it works."`
	Grant   grantFlags `embed:""`
}

func (t tokenCreateCmd) Run(ctx context.Context, db *database, c *console) error {
	create := commands.CreateToken{Program: t.Name, Role: t.Role, Grant: t.Grant.grant()}
	if t.Expires != nil {
		if create.Expires = strings.TrimSpace(*t.Expires); create.Expires == "" {
			return flagError{errors.New("--expires: name a day, or leave the flag out")}
		}
	}
	return db.open(ctx, c.log, func(a *app.App) error {
		outcome, err := c.do(ctx, a, create)
		if err == nil {
			c.printf("%s\n", outcome.Tokens[0].Secret)
		}
		return err
	})
}
