package commands

import (
	"context"
	"errors"
	"math"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
)

// DisableLeavers disables the accounts whose grace period has ended, and counts them.
// Any number of processes may do so at once: each account's version lets one of them through.
func (s *Service) DisableLeavers(ctx context.Context) (disabled int, _ error) {
	policy, err := s.vault.Policy(ctx)
	if err != nil || !policy.Grace().Set {
		return 0, err
	}
	accounts, err := s.vault.OfLeavers(ctx, s.office.Settings(ctx).Today.AddDays(-policy.Grace().Days))
	if err != nil {
		return 0, err
	}
	for _, id := range accounts {
		if _, err := s.Do(ctx, endGrace{AccountTarget{Account: id}}); err == nil {
			disabled++
		} else if !isRefusal(err) && !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrErased) {
			return disabled, err
		}
	}
	return disabled, nil
}

type endGrace struct{ AccountTarget }

func (endGrace) Name() string { return "end-grace" }

func (c endGrace) decide(ctx context.Context, u *unitOfWork) error {
	u.unattended = true
	u.endWaysIn(c.Account)
	return c.change(ctx, u, func(a *account.Account) error {
		if a.State().Person == uuid.Nil {
			return domain.Refusal{{Code: "change.nothing"}}
		}
		policy, err := u.vault.Policy(ctx)
		if err != nil {
			return err
		}
		person, err := u.store.Person(ctx, a.State().Person)
		if err != nil {
			return err
		}
		activity, err := eventstore.AccountActivity(ctx, u.store.Querier(), a.ID(), math.MaxInt32)
		if err != nil {
			return err
		}
		if !policy.Grace().Ended(person, activity, u.today) {
			return domain.Refusal{{Code: "change.nothing"}}
		}
		u.requireUnchanged(policy.ID(), policy.Version())
		u.requireUnchanged(person.ID(), person.Version())
		return a.EndGrace(policy.Grace().Days)
	})
}
