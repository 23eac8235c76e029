package web_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
)

// shaped is a user as one kind of provider describes them, in the ID token and at UserInfo.
type shaped struct {
	subject     string
	token, info jwt.MapClaims
}

func (u shaped) ID() string { return u.subject }

func (u shaped) Userinfo([]string) ([]byte, error) {
	if u.info == nil {
		return []byte("out of order"), nil
	}
	info := jwt.MapClaims{"sub": u.subject}
	maps.Copy(info, u.info)
	return json.Marshal(info)
}

func (u shaped) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	encoded, err := json.Marshal(base)
	if err != nil {
		return nil, err
	}
	claims := maps.Clone(u.token)
	err = json.Unmarshal(encoded, &claims)
	return claims, err
}

func vouched(subject, email string) shaped {
	return shaped{subject, jwt.MapClaims{"email": email, "email_verified": true}, jwt.MapClaims{}}
}

func (s *site) signOn(provider *mockoidc.MockOIDC, user shaped) *page {
	s.t.Helper()
	provider.QueueUser(user)
	return s.stranger().open("/login/sso?next=/me")
}

func TestEachProvidersWayOfVouchingForAnAddress(t *testing.T) {
	const ada = "ada@example.org"
	type claims = jwt.MapClaims
	s, provider := withProvider(t)
	for _, c := range []struct {
		name        string
		token, info claims
		trust       bool
		doubt       string // empty if the address leads to Ada
	}{
		{"Entra ID", claims{"email": ada, "xms_edov": true}, nil, false, ""},
		{"Entra ID, in quotes", claims{"email": ada, "xms_edov": "1"}, nil, false, ""},
		{"Entra ID, as a number", claims{"email": ada, "xms_edov": 1}, nil, false, ""},
		{"Entra ID, a guest", claims{"email": ada, "xms_edov": false}, claims{"email": ada}, false, "xms_edov is false"},
		{"Entra ID as it comes", claims{"email": ada}, claims{"email": ada}, false, "neither email_verified nor xms_edov"},
		{"Entra ID, no mailbox", claims{"preferred_username": ada}, claims{}, false, "sent no email"},
		{"Okta", claims{"email": ada}, claims{"email": ada, "email_verified": true}, false, ""},
		{"Okta, unverified", claims{"email": ada}, claims{"email": ada, "email_verified": false}, false, "email_verified is false"},
		{"UserInfo alone", claims{}, claims{"email": ada, "email_verified": true}, false, ""},
		{"UserInfo on another", claims{"email": ada}, claims{"sub": "x", "email": ada, "email_verified": true}, false, "about another subject"},
		{"UserInfo on no address", claims{"email": ada}, claims{"email_verified": true}, false, "neither email_verified nor xms_edov"},
		{"UserInfo fails", claims{"email": ada}, nil, false, "UserInfo failed"},
		{"Authentik as it comes", claims{"email": ada, "email_verified": false, "groups": []string{}}, claims{}, false, "email_verified is false"},
		{"Authentik, trusted", claims{"email": ada, "email_verified": false, "groups": []string{}}, nil, true, ""},
		{"Keycloak, verified", claims{"email": ada, "email_verified": true, "typ": "ID"}, nil, false, ""},
		{"Keycloak, trusted", claims{"email": ada, "email_verified": false, "typ": "ID"}, nil, true, ""},
	} {
		s.config.SSO.TrustEmail = c.trust
		before := len(s.log.String())
		p := s.signOn(provider, shaped{c.name, c.token, c.info})
		logged := s.log.String()[before:]
		if tied := strings.Contains(p.source, "Lindenweg"); tied != (c.doubt == "") || tied == strings.Contains(logged, "not trusted") ||
			!strings.Contains(logged, c.doubt) || strings.Contains(logged, ada) {
			t.Errorf("%s: tied %t, and logged %s", c.name, tied, logged)
		} else if tied {
			id, _ := s.Commands.AccountNamed(t.Context(), ada)
			s.Do(commands.UnlinkIdentity{AccountTarget: commands.AccountTarget{Account: id}})
		}
	}
}

func TestAProvidersRefusalIsToldAndLogged(t *testing.T) {
	s, _ := withProvider(t)
	for code, told := range map[string]string{"access_denied": "not allowed by your provider", "invalid_scope": "did not work"} {
		c := s.stranger()
		state := s.parse(c.staying().get("/login/sso").header.Get("Location")).Query().Get("state")
		answer := url.Values{"state": {state}, "error": {code}, "error_description": {"'ada@example.org' is not assigned: " + code}}
		c.get("/login/sso/callback?" + answer.Encode()).shows(told).hides("is not assigned")
		if log := s.log.String(); !strings.Contains(log, "'[address]' is not assigned: "+code) || strings.Contains(log, "ada@") {
			t.Errorf("the log is %s", log)
		}
	}
}

func TestAStrayAccountIsJoinedToTheInvitedOne(t *testing.T) {
	s, provider := withProvider(t)
	admin, ada := s.clientOf(s.user(account.Admin)), vouched("ada", "ada@example.org")
	invited := s.Do(commands.Invite{UserName: "aquill", FullName: "A. Quill", Role: string(account.Editor)})
	s.employee(s.Send(commands.RegisterPerson{Number: "8", FamilyName: "Marsh"}))
	s.Do(commands.CreateToken{Program: "payroll", Role: string(account.Viewer)})
	stray := s.signOn(provider, ada).shows("Lindenweg 1")
	id, _ := s.Commands.AccountNamed(t.Context(), "ada@example.org")

	form := admin.open(linkTo(admin.open("/accounts/"+id.String()), "join"))
	for into, why := range map[string]string{"": "another account", "nobody": "another account", "ada@example.org": "another account", "8": "another person’s", "payroll": "a program’s"} {
		form.submit("into", into).is(http.StatusUnprocessableEntity).shows(why)
	}
	form.submit("into", " AQuill ").shows("Saved.", "Joined to another account", "Disabled")

	stray.isSignedOut()
	s.signOn(provider, ada).shows("A. Quill", "Lindenweg 1").open("/people/new")
	s.stranger().get(invited.Tokens[0].Link("")).shows("This link no longer works")
	s.CompareWithReplay()
}

func TestAnErasureTakesTheSecondFactorAndAJoinedAccountAlong(t *testing.T) {
	s, provider := withProvider(t)
	id, kim := s.member("kim", account.Viewer)
	app := s.enrol(kim)
	person := s.Send(commands.RegisterPerson{Number: "8", FamilyName: "Marsh"})
	s.Do(commands.LinkPerson{AccountTarget: commands.AccountTarget{Account: id}, Number: "8"})
	s.signOn(provider, vouched("subject-4711", "k.roth@example.org"))
	stray, _ := s.Commands.AccountNamed(t.Context(), "k.roth@example.org")
	s.Do(commands.JoinAccount{AccountTarget: commands.AccountTarget{Account: stray}, Into: "kim"})

	s.Send(commands.ErasePerson{Target: apptest.After(person)})

	equal(t, "what a dump holds", nil, s.InDump("subject-4711", "k.roth", app.secret))
	equal(t, "the tokens", 0, s.Count(`SELECT count(*) FROM tokens`))
	s.CompareWithReplay()
}
