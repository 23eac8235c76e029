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

// untyingEvents join them while passwords are off, since an admin then needs their identity to get in.
var untyingEvents = []string{account.IdentityLinked{}.Type(), account.PassedOn{}.Type()}

// demoted returns the accounts that may lose an admin's way in, and the types of the events that do that.
func (u *unitOfWork) demoted(ctx context.Context) (ids []uuid.UUID, by []string, _ error) {
	having := func(types []string) (ids []uuid.UUID) {
		for _, a := range u.changed.Accounts {
			if slices.ContainsFunc(a.Unsaved(), func(c domain.Recorded[account.Event]) bool {
				linked, links := c.Event.(account.IdentityLinked)
				return slices.Contains(types, c.Event.Type()) && (!links || linked.Identity == account.Identity{})
			}) {
				ids = append(ids, a.ID())
			}
		}
		return ids
	}
	if by = slices.Concat(demotingEvents, untyingEvents); len(having(by)) == 0 {
		return nil, nil, nil
	}
	policy, err := u.vault.Policy(ctx)
	if err != nil {
		return nil, nil, err
	}
	u.requireUnchanged(policy.ID(), policy.Version())
	if !policy.PasswordsOff() {
		by = demotingEvents
	}
	return having(by), by, nil
}

// keepAnAdmin refuses whatever would leave no person to manage the register, also together with a rival command.
// The command line is exempt: it must be able to shut out a stolen account, and it can always make a new admin.
func (u *unitOfWork) keepAnAdmin(ctx context.Context) error {
	if u.Actor == uuid.Nil && !u.unattended {
		return nil
	}
	demoted, by, err := u.demoted(ctx)
	if len(demoted) == 0 {
		return err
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
			WHERE NOT EXISTS (SELECT FROM events WHERE stream_id = admin AND position > $2 AND type = ANY($3)))`, staying, seen, by)
	})
	return nil
}
