package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/batch"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
	"domicile/internal/picklist"
)

// leadScopes commits with the first people of a relabelling. A scope that has their old value gains the new one,
// so at whatever point the batch is cut off, an account has those who have either.
func (b *Batch) leadScopes(ctx context.Context, u *unitOfWork) error {
	r := b.State().Relabels
	lost, got := r.Way()
	return u.rescope(ctx, r, func(id uuid.UUID, fact domain.Fact, scope account.Scope) (account.Scope, error) {
		switch {
		case !scope.Has(fact, lost):
			return scope, nil
		case !r.Separates():
			return scope.Plus(only(fact, got)), nil
		}
		// Only the union's own events tell which of the two values a scope had before it.
		added, removed, err := eventstore.ScopeChangeOf(ctx, u.store.Querier(), b.State().Undoes, id)
		if added.Has(fact, lost) || removed.Has(fact, got) {
			scope = scope.Plus(only(fact, got))
		}
		return scope.Minus(added), err
	})
}

// settleScopes follows the last person. A value that nobody has any more leaves the scopes, or it would show
// them whoever is given that name later. Those who keep a payroll group's former name still belong to the group.
func (b *Batch) settleScopes(ctx context.Context) error {
	r := b.State().Relabels
	if r == (batch.Relabelling{}) || r.Separates() || b.State().Tally.Changed() == 0 {
		return nil
	}
	lost, got := r.Way()
	_, err := b.service.save(ctx, intent{options: b.options, retries: actionRetries}, func(u *unitOfWork) error {
		err := u.rescope(ctx, r, func(_ uuid.UUID, fact domain.Fact, scope account.Scope) (account.Scope, error) {
			kept, err := picklist.HadByOthers(ctx, u.store.Querier(), fact, lost, uuid.Nil)
			if scope = scope.Plus(only(fact, got)); !kept {
				scope = scope.Minus(only(fact, lost))
			} else if picklist.IsGroup(fact) {
				scope = scope.Plus(only(fact, lost))
			}
			return scope, err
		})
		if err == nil && len(u.changed.Accounts) == 0 {
			return domain.Refusal{{Code: "change.nothing"}}
		}
		return err
	})
	if isRefusal(err) {
		return nil
	}
	return err
}

// rescope changes the scopes that have either value of a relabelling.
func (u *unitOfWork) rescope(ctx context.Context, r batch.Relabelling, change func(uuid.UUID, domain.Fact, account.Scope) (account.Scope, error)) error {
	fact, _ := picklist.Fact(r.Fact)
	scoped, err := auth.ScopesNaming(ctx, u.store.Querier(), fact, r.From, r.To)
	if err != nil {
		return err
	}
	for _, s := range scoped {
		a, err := u.store.Account(ctx, s.Account)
		if err != nil {
			return err
		}
		access := a.State().Access
		if !access.Scope.Has(fact, r.From) && !access.Scope.Has(fact, r.To) { // it has changed since the list was read
			continue
		}
		if access.Scope, err = change(a.ID(), fact, access.Scope); err != nil {
			return err
		}
		if access != a.State().Access {
			u.changed.Accounts = append(u.changed.Accounts, a)
			if err := a.ChangeAccess(access); err != nil {
				return err
			}
		}
	}
	return nil
}

func only(fact domain.Fact, value string) account.Scope { return account.Scope{}.With(fact, value) }
