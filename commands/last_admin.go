package commands

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
)

// demotingEvents are the types of the events by which an account can stop being an admin's.
var demotingEvents = []string{account.RoleChanged{}.Type(), account.Disabled{}.Type(), account.Erased{}.Type()}

// keepAnAdmin refuses whatever would leave no person to manage the register, also together with a rival command.
// The command line is exempt: it must be able to shut out a stolen account, and it can always make a new admin.
func (u *unitOfWork) keepAnAdmin(ctx context.Context) error {
	var demoted []uuid.UUID
	for _, a := range u.changed.Accounts {
		if slices.ContainsFunc(a.Unsaved(), func(c domain.Recorded[account.Event]) bool { return slices.Contains(demotingEvents, c.Event.Type()) }) {
			demoted = append(demoted, a.ID())
		}
	}
	if len(demoted) == 0 || u.Actor == uuid.Nil {
		return nil
	}
	admins, seen, err := u.vault.Admins(ctx)
	if err != nil {
		return err
	}
	staying := slices.DeleteFunc(slices.Clone(admins), func(id uuid.UUID) bool { return slices.Contains(demoted, id) })
	switch len(staying) {
	case len(admins):
		return nil
	case 0:
		return domain.Refusal{{Code: "account.last_admin"}}
	}
	u.also(func(batch *pgx.Batch) {
		// This asks the log, because the list does not yet show the other commands of the same transaction.
		eventstore.QueueRequire(batch, `EXISTS (
			SELECT FROM unnest($1::uuid[]) AS admin
			WHERE NOT EXISTS (SELECT FROM events WHERE stream_id = admin AND position > $2 AND type = ANY($3)))`, staying, seen, demotingEvents)
	})
	return nil
}
