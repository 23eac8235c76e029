package apptest

import (
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/commands"
	"domicile/internal/auth"
)

// Do carries out an action that must be accepted.
func (a *App) Do(action commands.Action) commands.Outcome {
	a.t.Helper()
	outcome, err := a.Commands.Do(a.t.Context(), action)
	if err != nil {
		a.t.Fatalf("%s: %v", action.Name(), err)
	}
	return outcome
}

// Session signs an account in without a password, which is slow to hash, and returns the secret.
func (a *App) Session(account uuid.UUID) string {
	a.t.Helper()
	token, batch := auth.NewToken(auth.Session, account, auth.SessionLife), &pgx.Batch{}
	token.QueueStore(batch)
	Must(a.t, a.Pool.SendBatch(a.t.Context(), batch).Close())
	return token.Secret
}
