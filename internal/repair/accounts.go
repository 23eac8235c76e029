package repair

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// warnOfAccounts tells of each account whose person would be taken out of the register.
func (r *Repairer) warnOfAccounts(ctx context.Context, rows []Row) error {
	leaving := map[uuid.UUID]*Row{}
	var people []uuid.UUID
	for i, row := range rows {
		if slices.ContainsFunc(row.changes, func(c domain.Change) bool { return c.Event.Type() == domain.RegistrationRetracted{}.Type() }) {
			leaving[row.Before.ID], people = &rows[i], append(people, row.Before.ID)
		}
	}
	if len(people) == 0 {
		return nil
	}
	var person uuid.UUID
	found, _ := r.pool.Query(ctx, `SELECT DISTINCT person_id FROM accounts WHERE person_id = ANY($1) AND NOT disabled`, people)
	_, err := pgx.ForEachRow(found, []any{&person}, func() error {
		leaving[person].Problems = append(leaving[person].Problems, domain.Problem{Code: "undo.has_account", Warning: true})
		return nil
	})
	if err != nil {
		return fmt.Errorf("look for the people's accounts: %w", err)
	}
	return nil
}
