package auth_test

import (
	"errors"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

type holder struct {
	*apptest.App
	t       *testing.T
	account uuid.UUID
}

func newHolder(t *testing.T) holder {
	t.Helper()
	a := open(t)
	invited, err := a.Commands.Do(t.Context(), commands.Invite{UserName: "ada", Role: "editor"})
	apptest.Must(t, err)
	return holder{a, t, invited.ID}
}

func (h holder) issue(kind auth.Kind) auth.Token {
	h.t.Helper()
	token, batch := auth.NewToken(kind, h.account, auth.SessionLife), &pgx.Batch{}
	token.QueueStore(batch)
	apptest.Must(h.t, h.Pool.SendBatch(h.t.Context(), batch).Close())
	return token
}

func (h holder) found(err error) bool {
	h.t.Helper()
	if !errors.Is(err, auth.ErrUnknownToken) {
		apptest.Must(h.t, err)
	}
	return err == nil
}

func (h holder) works(token auth.Token, active bool) bool {
	h.t.Helper()
	_, err := h.Vault.Authenticate(h.t.Context(), token.Kind, token.Secret, active)
	return h.found(err)
}

func (h holder) pass(interval string) {
	h.t.Helper()
	h.Exec(`UPDATE tokens SET created_at = created_at - $1::interval, used_at = used_at - $1::interval, expires_at = expires_at - $1::interval`, interval)
}

func TestATokenIsGoodForItsOwnKindUntilItExpires(t *testing.T) {
	h := newHolder(t)
	kinds := []auth.Kind{auth.Session, auth.API, auth.Link, auth.Setup, auth.Device}
	for _, kind := range kinds {
		token := h.issue(kind)
		for _, as := range kinds {
			if _, err := h.Vault.Find(t.Context(), as, token.Secret); h.found(err) != (as == kind) {
				t.Errorf("a %s token as a %s token: %v", kind, as, err)
			}
		}
		if h.works(auth.Token{Kind: auth.Session, Secret: token.Secret}, true) != (kind == auth.Session) {
			t.Errorf("a %s token is mistaken at sign-in", kind)
		}
		h.Exec(`UPDATE tokens SET expires_at = now() WHERE token_id = $1`, token.ID)
		if _, err := h.Vault.Find(t.Context(), kind, token.Secret); h.found(err) || h.works(token, true) {
			t.Errorf("an expired %s token works", kind)
		}
	}

	apptest.Must(t, h.Vault.Sweep(t.Context()))
	if n := h.Count(`SELECT count(*) FROM tokens`); n != 2 {
		t.Errorf("the sweep left %d tokens, want the invitation and the program's, which is still told that it has expired", n)
	}
	h.Exec(`UPDATE tokens SET expires_at = now() - interval '2 years' WHERE kind = 'api'`)
	apptest.Must(t, h.Vault.Sweep(t.Context()))
	if n := h.Count(`SELECT count(*) FROM tokens`); n != 1 {
		t.Errorf("the sweep left %d tokens, want the invitation alone", n)
	}
}

func TestOnlyActivityKeepsASessionAlive(t *testing.T) {
	h := newHolder(t)
	busy, polling, api := h.issue(auth.Session), h.issue(auth.Session), h.issue(auth.API)

	h.pass("40 minutes")
	if !h.works(busy, true) || !h.works(polling, false) {
		t.Fatal("a session ended early")
	}
	h.pass("40 minutes")

	if busy, polling, api := h.works(busy, true), h.works(polling, true), h.works(api, true); !busy || polling || !api {
		t.Errorf("still working: busy %t, polling %t, API %t", busy, polling, api)
	}
}

func TestSigningOutEndsTheChosenSessions(t *testing.T) {
	h := newHolder(t)
	here, there := h.issue(auth.Session), h.issue(auth.Session)
	user := auth.User{Account: h.account, Token: here.ID}

	apptest.Must(t, h.Vault.SignOutElsewhere(t.Context(), user))
	left, err := h.Vault.Sessions(t.Context(), h.account)
	if err != nil || len(left) != 1 || left[0].ID != here.ID || h.works(there, true) {
		t.Errorf("after signing out elsewhere %+v are left, error %v", left, err)
	}

	apptest.Must(t, h.Vault.SignOut(t.Context(), here.Secret))
	if h.works(here, true) {
		t.Error("the session outlived signing out")
	}
}
