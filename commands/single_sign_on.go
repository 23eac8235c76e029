package commands

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
	"domicile/internal/holder"
)

// SingleSignOn signs in someone whom the provider has vouched for. Someone new gets an employee's account.
type SingleSignOn struct {
	Identity account.Identity
	FullName string
	Email    string    // empty unless the provider has verified it
	Person   uuid.UUID // who alone has that address today, or nil
	OnRecord bool      // somebody's record has it, also if it is shared or a leaver's
}

func (SingleSignOn) Name() string       { return "single-sign-on" }
func (SingleSignOn) subject() uuid.UUID { return uuid.Nil }
func (SingleSignOn) options() Options   { return Options{} }

func (c SingleSignOn) decide(ctx context.Context, u *unitOfWork) error {
	if c.Identity.Issuer == "" || c.Identity.Subject == "" {
		return domain.Refusal{{Code: "sign_in.wrong"}} // all such users would share one account
	}
	v, err := u.lookUpVisitor(ctx, c)
	if err != nil {
		return err
	}
	a, err := v.recognise(ctx, u)
	if err != nil {
		return err
	}
	isNew := a == nil
	if isNew {
		a, err = u.create(account.Created{
			Name: v.freeName(), FullName: new(input).text("", c.FullName, maxText), Kind: account.Human, Role: account.Employee,
		})
	} else {
		u.changed.Accounts = append(u.changed.Accounts, a)
	}
	if err == nil && a.State().Identity != c.Identity {
		// An unused invitation would stay a way in that passes the provider by.
		u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, a.ID(), auth.Link) })
		err = a.LinkIdentity(c.Identity)
	}
	// What an admin has untied stays untied.
	if s := a.State(); err == nil && v.person != nil && v.own == nil && !s.EverLinked && (isNew || s.FullName == "" || holder.Bears(v.person, s.FullName)) {
		err = a.Link(c.Person, uuid.Nil)
	}
	if err != nil {
		return err
	}
	return u.signIn(a, account.BySingleSignOn, false)
}

// visitor is what the register has on someone who was vouched for. Each pointer may be nil.
type visitor struct {
	email  string
	person *domain.Person // who alone has the address
	others bool           // it is shared, or a leaver's

	// The account with their identity, the one of that person, and the one whose user name is the address.
	known, own, named *account.Account
}

func (u *unitOfWork) lookUpVisitor(ctx context.Context, c SingleSignOn) (visitor, error) {
	v := visitor{email: u.text("name", c.Email, maxEmail), others: c.OnRecord && c.Person == uuid.Nil}
	known, own, named := eventstore.IdentityClaim(c.Identity), eventstore.OwnRecordClaim(c.Person), eventstore.AccountNameClaim(v.email)
	holders, err := u.store.Holders(ctx, []eventstore.Claim{known, own, named})
	if err != nil {
		return v, err
	}
	accounts, err := u.store.Accounts(ctx, []uuid.UUID{holders[known], holders[own], holders[named]})
	if err != nil {
		return v, err
	}
	for _, a := range accounts {
		// Each is asked itself, since it may have changed after the claims were read.
		s := a.State()
		if s.Identity == c.Identity {
			v.known = a
		}
		if c.Person != uuid.Nil && s.Person == c.Person {
			v.own = a
		}
		if v.email != "" && eventstore.AccountNameClaim(s.Name) == named {
			v.named = a
		}
	}
	if c.Person != uuid.Nil {
		v.person, err = u.store.Person(ctx, c.Person)
	}
	return v, err
}

// recognise returns the visitor's account, or nil. A person's address leads only to an employee's account,
// because any editor can change that address.
func (v visitor) recognise(ctx context.Context, u *unitOfWork) (*account.Account, error) {
	if v.known != nil {
		return v.known, nil
	}
	byName, err := v.isNamed(ctx, u)
	switch {
	case err != nil:
		return nil, err
	case byName && v.named.State().Role != account.Employee:
		return v.named, nil
	case v.own != nil && v.own.State().Role == account.Employee:
		return v.own, nil
	case byName:
		return v.named, nil
	default:
		return nil, nil
	}
}

// isNamed reports whether the account that has the address as its user name is the visitor's.
// The name alone does not prove it: addresses are mistyped, shared and handed on.
func (v visitor) isNamed(ctx context.Context, u *unitOfWork) (bool, error) {
	if v.named == nil || v.others {
		return false, nil
	}
	switch s := v.named.State(); {
	case s.Kind != account.Human, s.Role == account.Employee && s.EverLinked:
		return false, nil
	case s.Person != uuid.Nil && v.person != nil:
		return s.Person == v.person.ID(), nil
	case s.Person != uuid.Nil && s.Inherited: // the name may still be the former holder's
		return false, nil
	case s.Person != uuid.Nil:
		tied, err := u.store.Person(ctx, s.Person)
		return err == nil && tied.PhaseOn(u.today).Status != domain.Left, err
	case v.person == nil:
		return true, nil
	case s.FullName != "":
		return holder.Bears(v.person, s.FullName), nil
	default: // nothing says whose it is, so it must at least be waiting for somebody
		return v.own == nil && !s.EverLinked && !s.Disabled && s.Identity == account.Identity{}, nil
	}
}

// freeName is the user name of a new account.
func (v visitor) freeName() string {
	if v.email != "" && v.named == nil {
		return v.email
	}
	return "sso-" + uuid.NewString()[:8]
}
