package auth

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/accesslog"
	"domicile/internal/eventstore"
	"domicile/internal/platform/errclass"
)

// AccessColumn is SQL for the [account.Access] of an account a.
const AccessColumn = `coalesce(a.access, '{}')`

// MayExport reports whether the user may take files of lists, reports and other people.
func (u User) MayExport() bool { return !u.Access.NoExport }

// ErrNoExport refuses a file to an account that lacks the right to export.
var ErrNoExport = errclass.NoExport.New("the account may not export")

// AccessLog returns the table of whom the accounts have looked at.
func (v *Vault) AccessLog() accesslog.Log { return accesslog.In(v.pool) }

// Scoped is an account that has a scope.
type Scoped struct {
	Account uuid.UUID
	Name    string
	Scope   account.Scope
}

// ScopesNaming lists the accounts whose scope has one of some values of a fact, by name. Disabled ones are among them.
func ScopesNaming(ctx context.Context, q eventstore.Querier, fact domain.Fact, values ...string) ([]Scoped, error) {
	rows, _ := q.Query(ctx, `
		SELECT account_id, name, access->'scope' FROM accounts WHERE access->'scope'->$1::text ?| $2 ORDER BY name`, fact.Name, values)
	scoped, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Scoped])
	if err != nil {
		return nil, fmt.Errorf("find the scopes with a value: %w", err)
	}
	return scoped, nil
}
