package commands

import (
	"context"
	"errors"

	"domicile/domain"
	"domicile/internal/auth"
)

// ConfirmPassword makes a session fresh again. Guessing is slowed down and recorded as at sign-in.
func (s *Service) ConfirmPassword(ctx context.Context, user auth.User, password string) error {
	a, err := s.store.Account(ctx, user.Account)
	if err != nil {
		return err
	}
	switch err := s.begin(ctx, Options{}).verifyPassword(ctx, a, auth.ThrottleFor(a.State().Name, a.ID()), password); {
	case errors.Is(err, errWrongPassword):
		return domain.Refusal{{Code: "password.wrong"}}
	case err != nil:
		return err
	}
	return s.vault.Freshen(ctx, user.Token)
}
