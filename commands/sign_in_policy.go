package commands

import (
	"context"
	"slices"
	"strconv"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/signin"
	"domicile/internal/auth"
	"domicile/internal/eventstore"
)

// changePolicy loads the office's policy on signing in, and lets it decide.
func (u *unitOfWork) changePolicy(ctx context.Context, decide func(*signin.Policy) error) error {
	policy, err := u.vault.Policy(ctx)
	if err != nil {
		return err
	}
	u.changed.SignIn = append(u.changed.SignIn, policy)
	return decide(policy)
}

// RequireSecondFactor says for each role whether a password alone is too little. A role that is left out stays as it is.
type RequireSecondFactor struct {
	Options
	Admin    *bool `json:"admin,omitempty"`
	Editor   *bool `json:"editor,omitempty"`
	Viewer   *bool `json:"viewer,omitempty"`
	Employee *bool `json:"employee,omitempty"`
}

func (RequireSecondFactor) Name() string       { return "require-second-factor" }
func (RequireSecondFactor) subject() uuid.UUID { return uuid.Nil }

func (c RequireSecondFactor) decide(ctx context.Context, u *unitOfWork) error {
	required := map[account.Role]bool{}
	for role, given := range map[account.Role]*bool{
		account.Admin: c.Admin, account.Editor: c.Editor, account.Viewer: c.Viewer, account.Employee: c.Employee,
	} {
		if given != nil {
			required[role] = *given
		}
	}
	return u.changePolicy(ctx, func(p *signin.Policy) error { return p.RequireSecondFactor(required) })
}

// SwitchPasswordsOff leaves single sign-on as the only way in, and ends the sessions that it did not begin.
// An admin must have used it.
type SwitchPasswordsOff struct {
	Options
	Issuer string `json:"-"` // the server's provider; empty if it has none
}

func (SwitchPasswordsOff) Name() string       { return "switch-passwords-off" }
func (SwitchPasswordsOff) subject() uuid.UUID { return uuid.Nil }

func (c SwitchPasswordsOff) decide(ctx context.Context, u *unitOfWork) error {
	if c.Issuer == "" {
		return domain.Refusal{{Code: "passwords.no_provider"}}
	}
	ids, _, err := u.vault.Admins(ctx)
	if err != nil {
		return err
	}
	admins, err := u.store.Accounts(ctx, ids)
	if err != nil {
		return err
	}
	staying := slices.IndexFunc(admins, func(a *account.Account) bool {
		s := a.State()
		return s.Identity.Issuer == c.Issuer && s.Role == account.Admin && !s.Disabled
	})
	if staying < 0 {
		return domain.Refusal{{Code: "passwords.no_admin"}}
	}
	u.requireUnchanged(admins[staying].ID(), admins[staying].Version())
	u.also(auth.QueueEndPasswordSessions)
	return u.changePolicy(ctx, func(p *signin.Policy) error { return p.SwitchPasswords(true) })
}

// requireUnchanged has the action decided again if a stream that it only reads has moved on.
func (u *unitOfWork) requireUnchanged(stream uuid.UUID, version int) {
	u.also(func(batch *pgx.Batch) {
		eventstore.QueueRequire(batch, `NOT EXISTS (SELECT FROM events WHERE stream_id = $1 AND version > $2)`, stream, version)
	})
}

// SwitchPasswordsOn lets passwords and one-time links work again.
type SwitchPasswordsOn struct{ Options }

func (SwitchPasswordsOn) Name() string       { return "switch-passwords-on" }
func (SwitchPasswordsOn) subject() uuid.UUID { return uuid.Nil }

func (SwitchPasswordsOn) decide(ctx context.Context, u *unitOfWork) error {
	return u.changePolicy(ctx, func(p *signin.Policy) error { return p.SwitchPasswords(false) })
}

// checkPasswordsOn comes before any password is looked at, so that its refusal tells nothing of one.
func (u *unitOfWork) checkPasswordsOn(ctx context.Context) error {
	policy, err := u.vault.Policy(ctx)
	if err == nil && policy.PasswordsOff() {
		return domain.Refusal{{Code: "passwords.off"}}
	}
	return err
}

// SetGracePeriod says for how many days after their last a leaver's account works. The worker disables it then.
type SetGracePeriod struct {
	Options
	Days string `json:"days"` // empty for no period
}

func (SetGracePeriod) Name() string       { return "set-grace-period" }
func (SetGracePeriod) subject() uuid.UUID { return uuid.Nil }

func (c SetGracePeriod) decide(ctx context.Context, u *unitOfWork) error {
	typed := clean(c.Days)
	days, err := strconv.Atoi(typed)
	if typed != "" && err != nil {
		return domain.Refusal{{Field: "days", Code: "grace.days"}}
	}
	return u.changePolicy(ctx, func(p *signin.Policy) error { return p.SetGrace(signin.Grace{Set: typed != "", Days: days}) })
}

// EndAllSessions signs everyone out. Tokens for the API go on working.
type EndAllSessions struct {
	Options
	Session uuid.UUID `json:"-"` // the sender's, which stays
}

func (EndAllSessions) Name() string       { return "end-all-sessions" }
func (EndAllSessions) subject() uuid.UUID { return uuid.Nil }

func (c EndAllSessions) decide(ctx context.Context, u *unitOfWork) error {
	u.also(func(batch *pgx.Batch) { auth.QueueEndAllSessions(batch, c.Session) })
	return u.changePolicy(ctx, func(p *signin.Policy) error {
		p.EndAllSessions()
		return nil
	})
}

// EndSessions signs one account out everywhere.
type EndSessions struct{ AccountTarget }

func (EndSessions) Name() string { return "end-sessions" }

func (c EndSessions) decide(ctx context.Context, u *unitOfWork) error {
	u.also(func(batch *pgx.Batch) { auth.QueueEnd(batch, c.Account, auth.Session) })
	return c.change(ctx, u, (*account.Account).EndSessions)
}
