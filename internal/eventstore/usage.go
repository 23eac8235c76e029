package eventstore

import (
	"context"
	"fmt"

	"domicile/domain/account"
	"domicile/domain/export"
)

// usageEvents are the events that using the register leaves without changing it. Only pages about their own kind show them.
var usageEvents = map[Kind][]string{
	AccountKind: {
		account.SignedIn{}.Type(), account.SignInFailed{}.Type(), account.LockedOut{}.Type(), account.CodeAsked{}.Type(), account.CodeRefused{}.Type(),
	},
	ExportKind: {export.ListExported{}.Type()},
}

// SkipUsage moves a position past the sign-ins and exports that follow it directly, but not past those of the kind shown.
func SkipUsage(ctx context.Context, q Querier, position int64, shown Kind) (int64, error) {
	var unseen []string
	for kind, types := range usageEvents {
		if kind != shown {
			unseen = append(unseen, types...)
		}
	}
	err := q.QueryRow(ctx, `
		SELECT greatest($1, coalesce(
			(SELECT min(position) - 1 FROM events WHERE position > $1 AND type <> ALL($2)),
			(SELECT max(position) FROM events)))`, position, unseen).Scan(&position)
	if err != nil {
		return 0, fmt.Errorf("look for newer events: %w", err)
	}
	return position, nil
}
