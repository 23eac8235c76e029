package commands

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
)

// JoinAccount mends a single sign-on that made a new account for someone who had one. The stray account
// is disabled, and its identity and its person go to the other, which keeps its names, role and rights.
type JoinAccount struct {
	AccountTarget
	// Into is the user name of the account that stays.
	Into string `json:"into"`
}

func (JoinAccount) Name() string { return "join" }

// The stray account is written first, so that it gives up its claims before the other takes them.
func (c JoinAccount) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, func(stray *account.Account) error {
		id, err := u.AccountNamed(ctx, c.Into)
		if errors.Is(err, ErrNotFound) || id == stray.ID() {
			return domain.Refusal{{Field: "into", Code: "join.unknown"}}
		} else if err != nil {
			return err
		}
		into, err := u.account(ctx, id)
		if err != nil {
			return err
		}
		if err := u.movePerson(ctx, stray, into); err != nil {
			return err
		}
		u.endWaysIn(stray.ID())
		u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, id, auth.Link) }) // as at a first single sign-on
		return stray.Join(into, u.Actor)
	})
}

// movePerson refuses an account that is or was somebody else's: that would be passing it on.
func (u *unitOfWork) movePerson(ctx context.Context, from, to *account.Account) error {
	id, last := from.State().Person, to.State().LastPerson
	switch {
	case id == uuid.Nil:
		return nil
	case last != uuid.Nil && last != id:
		return domain.Refusal{{Field: "into", Code: "join.other_person"}}
	}
	person, err := u.store.Person(ctx, id)
	if err != nil {
		return err
	}
	if err := u.linkPerson(ctx, from, nil); err != nil {
		return err
	}
	return u.linkPerson(ctx, to, person)
}
