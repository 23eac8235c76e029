package commands

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
)

// SetUpSecondFactor gives the sender's own account a second factor, or another one. Its tokens are the recovery codes.
type SetUpSecondFactor struct {
	Options
	Secret  string    `json:"-"` // which their app has been given
	Code    string    `json:"-"` // which it shows now
	Session uuid.UUID `json:"-"` // the one that stays
}

func (SetUpSecondFactor) Name() string       { return "set-up-second-factor" }
func (SetUpSecondFactor) subject() uuid.UUID { return uuid.Nil }

func (c SetUpSecondFactor) decide(ctx context.Context, u *unitOfWork) error {
	a, err := u.account(ctx, u.Actor)
	if err != nil {
		return err
	}
	secret := auth.FactorSecret(c.Secret)
	step := secret.Step(c.Code, u.now)
	if step == 0 {
		return domain.Refusal{{Field: "code", Code: "code.not_the_apps"}}
	}
	u.also(func(batch *pgx.Batch) {
		secret.QueueStore(batch, a.ID(), step)
		auth.QueueEndSessions(batch, a.ID(), c.Session)
	})
	u.issueRecoveryCodes(a)
	return a.SetSecondFactor()
}

// RenewRecoveryCodes replaces those of the sender's own account. Its tokens are the new ones.
type RenewRecoveryCodes struct{ Options }

func (RenewRecoveryCodes) Name() string       { return "renew-recovery-codes" }
func (RenewRecoveryCodes) subject() uuid.UUID { return uuid.Nil }

func (RenewRecoveryCodes) decide(ctx context.Context, u *unitOfWork) error {
	a, err := u.account(ctx, u.Actor)
	if err != nil {
		return err
	}
	u.issueRecoveryCodes(a)
	return a.RenewRecoveryCodes()
}

func (u *unitOfWork) issueRecoveryCodes(a *account.Account) {
	u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, a.ID(), auth.Recovery) })
	for _, code := range auth.NewRecoveryCodes(a.ID()) {
		u.issue(code)
	}
}

// RemoveSecondFactor takes it off an account. Another user's is signed out, since their phone may be in the wrong hands.
// One's own stays while one's role needs it.
type RemoveSecondFactor struct{ AccountTarget }

func (RemoveSecondFactor) Name() string { return "remove-second-factor" }

func (c RemoveSecondFactor) decide(ctx context.Context, u *unitOfWork) error {
	policy, err := u.vault.Policy(ctx)
	if err != nil {
		return err
	}
	own := c.Account == u.Actor
	u.also(func(batch *pgx.Batch) {
		if auth.QueueEndFactor(batch, c.Account); !own {
			auth.QueueEnd(batch, c.Account, auth.Session)
		}
	})
	return c.change(ctx, u, func(a *account.Account) error {
		if s := a.State(); own && s.SecondFactor && policy.NeedsSecondFactor(s.Role) {
			return domain.Refusal{{Code: "factor.required"}}
		}
		return a.RemoveSecondFactor()
	})
}
