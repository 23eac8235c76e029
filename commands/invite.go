package commands

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
)

// Invite makes an account, and a one-time link with which its user chooses a password.
type Invite struct {
	Options
	// UserName is what they sign in with. For single sign-on, use their e-mail address.
	UserName string `json:"name"`
	FullName string `json:"full_name,omitempty"`
	Role     string `json:"role"`
	// Number is the personnel number of the user's own record. An employee needs one.
	Number string `json:"number,omitempty"`
}

func (Invite) Name() string       { return "invite" }
func (Invite) subject() uuid.UUID { return uuid.Nil }

func (c Invite) decide(ctx context.Context, d *deed) error {
	e := account.Created{Kind: account.Human, Role: d.role(c.Role)}
	e.Name, e.FullName = d.accountName(c.UserName), d.text("full_name", c.FullName, maxText)
	person, err := d.personByNumber(ctx, c.Number)
	switch {
	case err != nil:
		return err
	case person != nil:
		e.Person, e.FullName = person.ID(), cmp.Or(e.FullName, person.DetailsOn(d.today).Name.Full())
	case e.Role == account.Employee:
		d.fail(domain.Problem{Field: "number", Code: "account.number_missing"})
	}
	if err := d.checkFree(ctx, eventstore.AccountNameClaim(e.Name), eventstore.OwnRecordClaim(e.Person)); err != nil || d.invalid() {
		return err
	}
	a, err := d.create(e)
	if err != nil {
		return err
	}
	return d.issueLink(a)
}

func (d *deed) create(e account.Created) (*account.Account, error) {
	return d.createAs(uuid.Must(uuid.NewV7()), e)
}

func (d *deed) createAs(id uuid.UUID, e account.Created) (*account.Account, error) {
	a := account.New(id)
	d.set.Accounts = append(d.set.Accounts, a)
	d.endSetupFor(e.Kind, e.Role)
	return a, a.Create(e)
}

// endSetupFor ends the link that makes the first admin, once someone is made one.
func (d *deed) endSetupFor(kind account.Kind, role account.Role) {
	if kind == account.Human && role == account.Admin {
		d.also(auth.QueueEndSetup)
	}
}

// issueLink leaves earlier invitations working, since their letters may still be on the way.
// A reset ends the password and all that it opened, since it may be in the wrong hands.
func (d *deed) issueLink(a *account.Account) error {
	life := auth.InvitationLife
	if was := a.State(); was.HasPassword || !was.LastSignIn.IsZero() {
		life = auth.ResetLife
		d.also(func(batch *pgx.Batch) {
			auth.PasswordHash("").QueueStore(batch, a.ID())
			auth.QueueEnd(batch, a.ID(), auth.Session, auth.Link, auth.Device)
		})
	}
	d.issue(auth.NewToken(auth.Link, a.ID(), life))
	return a.IssueLink(d.Actor)
}

func (in *input) accountName(typed string) string {
	name := in.text("name", typed, maxEmail)
	if name == "" {
		in.fail(domain.Problem{Field: "name", Code: "account.name_missing"})
	}
	return name
}

func (in *input) role(typed string) account.Role {
	role := account.Role(strings.ToLower(clean(typed)))
	if !role.Includes(account.Employee) {
		in.fail(domain.Problem{Field: "role", Code: "role.unknown"})
	}
	return role
}

// personByNumber returns nil for an empty number, and notes an unknown one.
func (d *deed) personByNumber(ctx context.Context, typed string) (*domain.Person, error) {
	number := d.text("number", typed, maxNumber)
	if number == "" {
		return nil, nil
	}
	id, err := d.store.Holder(ctx, eventstore.NumberClaim(number))
	if err != nil {
		return nil, err
	}
	if id == uuid.Nil {
		d.fail(domain.Problem{Field: "number", Code: "number.unknown", Value: number})
		return nil, nil
	}
	return d.store.Person(ctx, id)
}

// checkFree reports taken claims together with the other problems. The append checks again, under its lock.
func (d *deed) checkFree(ctx context.Context, claims ...eventstore.Claim) error {
	holders, err := d.store.Holders(ctx, claims)
	for _, claim := range claims {
		if holders[claim] != uuid.Nil {
			d.fail(claimTaken(claim))
		}
	}
	return err
}
