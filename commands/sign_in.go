package commands

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
)

// minRefusalTime hides that a known name is loaded and its failure recorded, and an unknown one is not.
const minRefusalTime = 250 * time.Millisecond

var errWrongPassword = errors.New("wrong name or password")

// SignIn checks a name and a password. Its tokens are the session and, for a browser that is new,
// a device token; or else the challenge for a second factor. Whatever is wrong, it has one refusal;
// or it fails with an [auth.WaitError].
type SignIn struct {
	UserName string `json:"-"`
	Password string `json:"-"`
	Device   string `json:"-"` // from an earlier sign-in in this browser, or empty
}

func (SignIn) Name() string       { return "sign-in" }
func (SignIn) subject() uuid.UUID { return uuid.Nil }
func (SignIn) options() Options   { return Options{} }

func (c SignIn) decide(ctx context.Context, u *unitOfWork) error {
	if err := u.checkPasswordsOn(ctx); err != nil {
		return err
	}
	refusalDue := time.After(minRefusalTime)
	var a *account.Account
	id, err := u.AccountNamed(ctx, c.UserName)
	if err == nil {
		a, err = u.account(ctx, id)
	}
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	device, err := u.vault.Find(ctx, auth.Device, c.Device)
	if err != nil && !errors.Is(err, auth.ErrUnknownToken) {
		return err
	}
	if device.Account != id {
		device = auth.Token{}
	}

	if err = u.verifyPassword(ctx, a, auth.ThrottleFor(clean(c.UserName), device.ID), c.Password); err == nil {
		return u.admit(a, account.ByPassword, device.ID == uuid.Nil)
	}
	<-refusalDue // also for a locked name, which can be tried without end
	if errors.Is(err, errWrongPassword) {
		return domain.Refusal{{Code: "sign_in.wrong"}}
	}
	return err
}

// verifyPassword checks a password. a is nil for an unknown name, which takes the same work and the same pauses.
// The hash is read after the account, so a reset in between makes the account's version stale.
func (u *unitOfWork) verifyPassword(ctx context.Context, a *account.Account, throttle auth.Throttle, password string) error {
	lockedUntil, err := u.vault.Attempt(ctx, throttle)
	if err != nil {
		return err
	}
	var hash auth.PasswordHash
	if a != nil && !a.State().Disabled {
		if hash, err = u.vault.Password(ctx, a.ID()); err != nil {
			return err
		}
	}
	switch matches, err := hash.Matches(ctx, password); {
	case err != nil:
		return err
	case matches:
		return u.vault.Forgive(ctx, throttle)
	case a != nil:
		// An error here would tell that the name exists. The throttle has counted the attempt anyway.
		_, _ = u.Do(ctx, failSignIn{a.ID(), lockedUntil})
	}
	return errWrongPassword
}

// signIn makes the account the actor of its own events.
func (u *unitOfWork) signIn(a *account.Account, method account.Method, newDevice bool) error {
	u.Actor = a.ID()
	session := auth.NewToken(auth.Session, a.ID(), auth.SessionLife)
	if u.issue(session); method == account.BySingleSignOn {
		u.also(session.QueueByProvider)
	}
	if newDevice {
		u.issue(auth.NewToken(auth.Device, a.ID(), auth.DeviceLife))
	}
	return a.SignIn(method, u.now)
}

type failSignIn struct {
	account     uuid.UUID
	lockedUntil time.Time
}

func (failSignIn) Name() string         { return "fail-sign-in" }
func (c failSignIn) subject() uuid.UUID { return c.account }
func (failSignIn) options() Options     { return Options{} }

func (c failSignIn) decide(ctx context.Context, u *unitOfWork) error {
	a, err := u.account(ctx, c.account)
	if err != nil {
		return err
	}
	if a.FailSignIn(c.lockedUntil.UTC()); len(a.Unsaved()) == 0 {
		return domain.Refusal{{Code: "change.nothing"}}
	}
	return nil
}
