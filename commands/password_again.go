package commands

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/eventstore"
)

// passwordAction is an action that sets a password and signs its user in.
type passwordAction interface {
	Action
	newPassword() NewPassword
}

func (p NewPassword) newPassword() NewPassword { return p }

// key holds the password, because no fingerprint does: another password is another command, and never passes for a repeat.
// Only a hash of the key is stored, from which the form's random part keeps anyone from guessing the password.
func (p NewPassword) key(link string) string {
	if p.Form == "" {
		return ""
	}
	return p.Form + "\x00" + link + "\x00" + p.Password
}

// SignInAgain answers the repeat of an action that has set a password; found is false for any other.
// The first attempt used up the link or ended the session, and its answer may be lost with the new one.
// So the repeat gets the first outcome and, while the password still holds, a session of its own.
func (s *Service) SignInAgain(ctx context.Context, a Action) (_ Outcome, found bool, _ error) {
	setter, sets := a.(passwordAction)
	if !sets || a.options().Key == "" {
		return Outcome{}, false, nil
	}
	first, found, err := s.applied(ctx, intentOf(a))
	if errors.Is(err, eventstore.ErrKeyReused) {
		return Outcome{}, false, nil
	} else if !found {
		return Outcome{}, false, err
	}

	outcome := outcomeOf(first)
	again, err := s.do(ctx, signInAgain{first.Stream, setter.newPassword().Password})
	if err != nil && !isRefusal(err) {
		return Outcome{}, true, err
	}
	outcome.Tokens = again.Tokens
	return outcome, true, nil
}

// signInAgain needs no throttle: only who knows the password can make the key that leads here.
type signInAgain struct {
	account  uuid.UUID
	password string
}

func (signInAgain) Name() string         { return "sign-in-again" }
func (c signInAgain) subject() uuid.UUID { return c.account }
func (signInAgain) options() Options     { return Options{} }

func (c signInAgain) decide(ctx context.Context, u *unitOfWork) error {
	if err := u.checkPasswordsOn(ctx); err != nil {
		return err
	}
	a, err := u.account(ctx, c.account)
	if err != nil {
		return err
	}
	hash, err := u.vault.Password(ctx, c.account)
	if err != nil {
		return err
	}
	switch matches, err := hash.Matches(ctx, c.password); {
	case err != nil:
		return err
	case !matches || a.State().Disabled:
		return domain.Refusal{{Code: "sign_in.wrong"}}
	}
	return u.admit(a, account.ByPassword, true)
}
