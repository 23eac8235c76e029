package sso

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"domicile/domain/account"
)

// verdict is what a provider says of an address. It is empty if it says nothing.
type verdict string

const verified, unverified verdict = "verified", "unverified"

// UnmarshalJSON takes a boolean, a number or either in quotes, since providers send them all.
func (v *verdict) UnmarshalJSON(data []byte) error {
	switch strings.ToLower(strings.Trim(string(data), `"`)) {
	case "null":
	case "true", "1":
		*v = verified
	default:
		*v = unverified
	}
	return nil
}

type profile struct {
	Name        string  `json:"name"`
	Email       string  `json:"email"`
	Verified    verdict `json:"email_verified"`
	DomainOwner verdict `json:"xms_edov"` // Entra ID's word for it
}

func (p profile) verdict() verdict { return cmp.Or(p.Verified, p.DomainOwner) }

// trustedEmail returns the address, or else why it is not trusted. Addresses are compared in lower case
// and without invisible characters, which would turn the owner of "İda@…" into the one of "ida@…".
func (p profile) trustedEmail(trustAll bool) (email, doubt string) {
	foldsAway := func(r rune) bool {
		return r > unicode.MaxASCII && (!unicode.IsLetter(r) || unicode.ToLower(r) != r)
	}
	switch {
	case p.Email == "":
		return "", "the provider sent no email"
	case strings.ContainsFunc(p.Email, foldsAway):
		return "", "the address could pass for another"
	case trustAll || p.verdict() == verified:
		return p.Email, ""
	case p.Verified == unverified:
		return "", "email_verified is false"
	case p.DomainOwner == unverified:
		return "", "xms_edov is false"
	default:
		return "", "the provider sent neither email_verified nor xms_edov"
	}
}

// describe asks UserInfo for what the ID token lacks, as the standard allows it to.
func (p *Provider) describe(ctx context.Context, issuer *oidc.Provider, id *oidc.IDToken, token *oauth2.Token) (User, error) {
	var said profile
	if err := id.Claims(&said); err != nil {
		return User{}, fmt.Errorf("read the user's profile: %w", err)
	}
	var obstacle string
	if issuer.UserInfoEndpoint() != "" && (said.Email == "" || said.verdict() == "" && !p.TrustEmail) {
		var more profile
		info, err := issuer.UserInfo(ctx, oauth2.StaticTokenSource(token))
		if err == nil {
			err = info.Claims(&more)
		}
		switch {
		case err != nil && said.Email == "":
			return User{}, fmt.Errorf("read the user's profile: %w", err)
		case err != nil: // whoever is known by their identity still gets in
			obstacle = "; UserInfo failed: " + loggable(err.Error())
		case info.Subject != id.Subject:
			obstacle = "; UserInfo is about another subject"
		case more.Email != "": // a verdict counts only for the address that it came with
			more.Name = cmp.Or(more.Name, said.Name)
			said = more
		default:
			said.Name = cmp.Or(more.Name, said.Name)
		}
	}
	user := User{Identity: account.Identity{Issuer: id.Issuer, Subject: id.Subject}, FullName: said.Name}
	if user.Email, user.Doubt = said.trustedEmail(p.TrustEmail); user.Doubt != "" {
		user.Doubt += obstacle
	}
	return user, nil
}

var emailAddress = regexp.MustCompile(`[^\s'"<(]+@[^\s'">)]+`)

// loggable shortens a provider's words, and leaves out the addresses by which some name the user.
func loggable(words string) string {
	return fmt.Sprintf("%.400s", emailAddress.ReplaceAllString(words, "[address]"))
}
