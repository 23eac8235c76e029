package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"domicile/commands"
	"domicile/internal/sso"
	"domicile/internal/testing/apptest"
	"domicile/web"
)

// withProvider has Ada in the register, and a provider on the loopback interface.
func withProvider(t *testing.T) (*site, *mockoidc.MockOIDC) {
	t.Helper()
	s := serve(t, apptest.On("2026-06-15")) // time-based codes need a clock that stands still
	s.Send(commands.RegisterPerson{GivenName: "Ada", FamilyName: "Quill", Email: "ada@example.org", Address: apptest.Bonn})
	provider, err := mockoidc.Run()
	apptest.Must(t, err)
	t.Cleanup(func() { _ = provider.Shutdown() })
	s.configure(func(c *web.Config) {
		c.SSO = &sso.Provider{Issuer: provider.Issuer(), ClientID: provider.ClientID, ClientSecret: provider.ClientSecret, Site: c.URL}
	})
	return s, provider
}

func TestSingleSignOnTiesOnlyAVerifiedAddressToAPerson(t *testing.T) {
	s, provider := withProvider(t)
	signIn := func(user mockoidc.MockUser) *page {
		provider.QueueUser(&user)
		return s.stranger().open("/login/sso?next=/me")
	}

	signIn(mockoidc.MockUser{Subject: "impostor", Email: "ada@example.org"}).shows("not tied to a record").hides("Lindenweg")
	s.Do(commands.Invite{UserName: "ida@example.org", Role: "admin"})
	signIn(mockoidc.MockUser{Subject: "lookalike", Email: "İda@example.org", EmailVerified: true}).get("/accounts").is(http.StatusForbidden)
	signIn(mockoidc.MockUser{Subject: "ada", Email: "ADA@example.org", EmailVerified: true}).shows("Lindenweg 1").
		get("/people").is(http.StatusForbidden)
	signIn(mockoidc.MockUser{Subject: "ada", Email: "renamed@example.org", EmailVerified: true}).shows("Lindenweg 1")

	provider.QueueUser(&mockoidc.MockUser{Subject: "successor", Email: "ada@example.org", EmailVerified: true})
	s.stranger().get("/login/sso?next=/me").shows("tied to another company account").hides("Lindenweg")
}

func TestTheProvidersAnswerCountsOnlyForTheAttemptThatAskedForIt(t *testing.T) {
	s, _ := withProvider(t)
	// answer visits the provider, and returns the path to which it sends the user back.
	answer := func(c *client, tamper func(string) string) string {
		atProvider := &client{t: t, http: c.staying().http}
		asked := c.staying().get("/login/sso").is(http.StatusSeeOther).header.Get("Location")
		return strings.TrimPrefix(atProvider.get(tamper(asked)).header.Get("Location"), s.origin)
	}
	events, user := s.Events(), s.stranger()

	s.stranger().get(answer(user, strings.Clone)).shows("Not signed in", "cancelled or took too long")
	user.get(answer(user, strings.NewReplacer("nonce=", "nonce=0").Replace)).shows("Not signed in", "did not work")
	equal(t, "the number of events", events, s.Events())

	user.open(answer(user, strings.Clone)).shows("Sign out")
}

func TestPasswordsWorkWhileTheProviderIsAway(t *testing.T) {
	s, provider := withProvider(t)
	s.robinJoins()
	apptest.Must(t, provider.Shutdown())

	s.stranger().get("/login/sso").shows("did not work").submit("name", "robin", "password", password).shows("Sign out")
}
