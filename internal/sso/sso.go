// Package sso asks an OpenID Connect provider who a user is, by the code flow with PKCE.
package sso

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"domicile/domain/account"
)

// CallbackPath is where the provider sends users back to.
const CallbackPath = "/login/sso/callback"

// ErrUnfinished means that the user took too long, or that another browser began the attempt.
var ErrUnfinished = errors.New("the sign-in was not finished")

// ErrDenied means that the provider does not let this user in, or that they declined there.
var ErrDenied = errors.New("the provider of single sign-on denied access")

var client = &http.Client{Timeout: 10 * time.Second}

// Provider looks its issuer up on first use, so that the server starts, and passwords work, while that is away.
type Provider struct {
	Issuer, ClientID, ClientSecret string
	Site                           *url.URL // where users reach the register
	TrustEmail                     bool     // its addresses count as verified, whatever it says of them

	found atomic.Pointer[oidc.Provider]
}

// User is whom the provider vouches for.
type User struct {
	Identity account.Identity
	FullName string
	Email    string // empty unless it is trusted
	Doubt    string // why it is not, for the log
}

func (p *Provider) discover(ctx context.Context) (*oidc.Provider, *oauth2.Config, error) {
	issuer := p.found.Load()
	if issuer == nil {
		var err error
		if issuer, err = oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer); err != nil {
			return nil, nil, fmt.Errorf("look up the provider of single sign-on: %w", err)
		}
		p.found.Store(issuer)
	}
	return issuer, &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, RedirectURL: p.Site.JoinPath(CallbackPath).String(),
		Endpoint: issuer.Endpoint(), Scopes: []string{oidc.ScopeOpenID, "email", "profile"},
	}, nil
}

// Begin returns where to send the user, and a secret that their browser must keep for [Provider.Finish].
func (p *Provider) Begin(ctx context.Context) (location, attempt string, _ error) {
	_, config, err := p.discover(ctx)
	if err != nil {
		return "", "", err
	}
	attempt = oauth2.GenerateVerifier()
	return config.AuthCodeURL(derive("state", attempt), oidc.Nonce(derive("nonce", attempt)), oauth2.S256ChallengeOption(attempt)), attempt, nil
}

// derive gives the provider values that belong to one attempt, and do not give its secret away.
func derive(purpose, attempt string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(purpose+" "+attempt)))
}

// Finish checks the query with which the provider sent the user back.
func (p *Provider) Finish(ctx context.Context, attempt string, answer url.Values) (User, error) {
	switch refusal, why := answer.Get("error"), loggable(answer.Get("error_description")); {
	case attempt == "" || answer.Get("state") != derive("state", attempt):
		return User{}, ErrUnfinished
	case refusal == "access_denied":
		return User{}, fmt.Errorf("%w: %q", ErrDenied, why)
	case refusal != "":
		return User{}, fmt.Errorf("the provider of single sign-on refused with %.40q: %q", refusal, why)
	}
	// The limit is for all calls together: there are up to five, and the library repeats an exchange that fails.
	ctx, cancel := context.WithTimeout(oidc.ClientContext(ctx, client), client.Timeout)
	defer cancel()
	issuer, config, err := p.discover(ctx)
	if err != nil {
		return User{}, err
	}
	token, err := config.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(attempt))
	if err != nil {
		return User{}, fmt.Errorf("exchange the provider's code: %w", err)
	}
	signed, _ := token.Extra("id_token").(string)
	id, err := issuer.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	if err != nil {
		return User{}, fmt.Errorf("check the provider's ID token: %w", err)
	}
	if id.Nonce != derive("nonce", attempt) || id.Subject == "" {
		return User{}, errors.New("the provider's ID token belongs to another sign-in, or to nobody")
	}
	return p.describe(ctx, issuer, id, token)
}
