package commands

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/auth"
)

// admit follows a right password or a used link. With a second factor, all that it earns is a challenge for [EnterCode].
func (u *unitOfWork) admit(a *account.Account, method account.Method, newDevice bool) error {
	if !a.State().SecondFactor {
		return u.signIn(a, method, newDevice)
	}
	u.Actor = a.ID()
	u.issue(auth.NewToken(auth.Challenge, a.ID(), auth.ChallengeLife))
	return a.AskForCode()
}

// EnterCode finishes a sign-in with the app's code or a recovery code. Its tokens are those of [SignIn].
// It fails with [auth.ErrUnknownToken] once the challenge has ended, and may with an [auth.WaitError].
type EnterCode struct {
	Challenge string `json:"-"`
	Code      string `json:"-"`
	Device    string `json:"-"`
}

func (EnterCode) Name() string       { return "code" }
func (EnterCode) subject() uuid.UUID { return uuid.Nil }
func (EnterCode) options() Options   { return Options{} }

func (c EnterCode) decide(ctx context.Context, u *unitOfWork) error {
	challenge, err := u.vault.Find(ctx, auth.Challenge, c.Challenge)
	if err != nil {
		return err
	}
	a, err := u.account(ctx, challenge.Account)
	if err != nil {
		return err
	}
	// A reset in between either shows here, or makes the version stale.
	if _, err := u.vault.Find(ctx, auth.Challenge, c.Challenge); err != nil {
		return err
	}
	challenge.Secret = c.Challenge
	answer, err := u.verifyCode(ctx, challenge, c.Code)
	if err != nil {
		return err
	}
	device, err := u.vault.Find(ctx, auth.Device, c.Device)
	if err != nil && !errors.Is(err, auth.ErrUnknownToken) {
		return err
	}
	u.also(answer.QueueSpend)
	method := account.ByCode
	if answer.ByRecovery {
		method = account.ByRecoveryCode
	}
	return u.signIn(a, method, device.Account != a.ID())
}

func (u *unitOfWork) verifyCode(ctx context.Context, challenge auth.Token, code string) (auth.Answer, error) {
	if clean(code) == "" {
		return auth.Answer{}, domain.Refusal{{Field: "code", Code: "code.missing"}}
	}
	throttle := auth.CodeThrottle(challenge.Account)
	if _, err := u.vault.Attempt(ctx, throttle); err != nil {
		return auth.Answer{}, err
	}
	answer, err := u.vault.CheckCode(ctx, challenge, code, u.now)
	if errors.Is(err, auth.ErrWrongCode) {
		_, _ = u.Do(ctx, refuseCode{challenge.Account}) // the throttle has counted the attempt anyway
		return answer, domain.Refusal{{Field: "code", Code: "code.wrong"}}
	} else if err != nil {
		return answer, err
	}
	return answer, u.vault.Forgive(ctx, throttle)
}

type refuseCode struct{ account uuid.UUID }

func (refuseCode) Name() string         { return "refuse-code" }
func (c refuseCode) subject() uuid.UUID { return c.account }
func (refuseCode) options() Options     { return Options{} }

func (c refuseCode) decide(ctx context.Context, u *unitOfWork) error {
	a, err := u.account(ctx, c.account)
	if err != nil {
		return err
	}
	if a.RefuseCode(); len(a.Unsaved()) == 0 {
		return domain.Refusal{{Code: "change.nothing"}}
	}
	return nil
}
