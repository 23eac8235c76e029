package main

import (
	"context"
	"fmt"
	"strings"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/app"
)

// grantFlags are a scope and rights. A scope's value may hold commas, so each takes a flag of its own.
type grantFlags struct {
	Scope []string `sep:"none" placeholder:"FIELD=VALUE" help:"Only people with this entity, site, department or payroll_group. Repeat it: values of one field are alternatives, and all fields must fit."`
	Allow []string `placeholder:"RIGHT" help:"Give a right: protected, addresses or export. A new account has the last two."`
	Deny  []string `placeholder:"RIGHT" help:"Take a right away: protected, addresses or export."`
}

// Validate refuses a malformed scope before the database is opened.
func (g grantFlags) Validate() error {
	for _, typed := range g.Scope {
		if !strings.Contains(typed, "=") {
			return fmt.Errorf("--scope: %q is not FIELD=VALUE, such as site=Bonn", typed)
		}
	}
	return nil
}

// grant also lifts the limits of some fields, unless --scope gives them new values.
func (g grantFlags) grant(lifted ...string) commands.Grant {
	scope := map[string][]string{}
	for _, field := range lifted {
		scope[fieldName(field)] = nil
	}
	for _, typed := range g.Scope {
		field, value, _ := strings.Cut(typed, "=")
		scope[fieldName(field)] = append(scope[fieldName(field)], value)
	}
	return commands.Grant{Scope: &scope, Allow: &g.Allow, Deny: &g.Deny}
}

// fieldName also takes payroll-group, as the flag of an export spells it.
func fieldName(typed string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(typed)), "-", "_")
}

type userChangeAccessCmd struct {
	accountName
	Grant   grantFlags `embed:""`
	Unscope []string   `placeholder:"FIELD" help:"Lift the limit of a field. One that no flag names stays as it is."`
}

func (u userChangeAccessCmd) Run(ctx context.Context, db *database, c *console) error {
	return u.find(ctx, db, c, func(a *app.App, target commands.AccountTarget) error {
		change := commands.ChangeAccess{AccountTarget: target, Grant: u.Grant.grant(u.Unscope...)}
		return c.confirm(ctx, a, change, "The scope and rights are changed, from the account's next request on.")
	})
}

func (c *console) tell(notices []domain.Problem) {
	for _, notice := range notices {
		fmt.Fprintln(c.err, "Note:", sentences(notice))
	}
}
