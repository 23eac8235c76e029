package commands

import (
	"cmp"
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
)

// SingleSignOn signs in someone whom the provider has vouched for. Someone new gets an employee's account.
type SingleSignOn struct {
	Identity account.Identity
	FullName string
	Email    string    // empty unless the provider has verified it
	Person   uuid.UUID // the one person who has that address, or nil
}

func (SingleSignOn) Name() string       { return "single-sign-on" }
func (SingleSignOn) subject() uuid.UUID { return uuid.Nil }
func (SingleSignOn) options() Options   { return Options{} }

func (c SingleSignOn) decide(ctx context.Context, d *deed) error {
	if c.Identity.Issuer == "" || c.Identity.Subject == "" {
		return domain.Refusal{{Code: "sign_in.wrong"}} // all such users would share one account
	}
	email := d.text("name", c.Email, maxEmail)
	byIdentity, byName, byPerson := eventstore.IdentityClaim(c.Identity), eventstore.AccountNameClaim(email), eventstore.OwnRecordClaim(c.Person)
	holders, err := d.store.Holders(ctx, []eventstore.Claim{byIdentity, byName, byPerson})
	if err != nil {
		return err
	}
	a, err := d.recognise(ctx, cmp.Or(holders[byIdentity], holders[byName]), holders[byPerson])
	if err == nil && a == nil {
		a, err = d.create(account.Created{
			Name: cmp.Or(email, "sso-"+uuid.NewString()[:8]), FullName: new(input).text("", c.FullName, maxText),
			Kind: account.Human, Role: account.Employee,
		})
	}
	if err == nil && a.State().Identity != c.Identity {
		// An unused invitation would stay a way in that passes the provider by.
		d.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, a.ID(), auth.Link) })
		err = a.LinkIdentity(c.Identity)
	}
	// What an admin has untied stays untied.
	if err == nil && c.Person != uuid.Nil && holders[byPerson] == uuid.Nil && !a.State().EverLinked {
		err = a.Link(c.Person, uuid.Nil)
	}
	if err != nil {
		return err
	}
	return d.signIn(a, account.BySingleSignOn, false)
}

// recognise returns the user's account, or nil. A person's e-mail address leads only
// to an employee's account, because any editor can change that address.
func (d *deed) recognise(ctx context.Context, own, ofPerson uuid.UUID) (*account.Account, error) {
	if own == uuid.Nil && ofPerson != uuid.Nil {
		a, err := d.store.Account(ctx, ofPerson)
		if err != nil || a.State().Role != account.Employee {
			return nil, err
		}
		own = ofPerson
	}
	if own == uuid.Nil {
		return nil, nil
	}
	return d.account(ctx, own)
}
