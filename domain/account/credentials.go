package account

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// IssueLink notes a one-time link with which to choose a password. The old password ends with it.
// One for oneself is refused: it would be a way to change a password without knowing it.
func (a *Account) IssueLink(by uuid.UUID) error {
	switch {
	case a.state.Kind != Human:
		return refuse("", "account.program")
	case by == a.ID():
		return refuse("", "account.own")
	}
	return a.record(LinkIssued{Reset: a.state.HasPassword})
}

// AwaitsInvitation reports whether this is an employee who has never signed in, and still could.
func (s State) AwaitsInvitation() bool {
	return s.Kind == Human && s.Role == Employee && !s.Disabled && s.LastSignIn.IsZero()
}

// LinkIssued is an invitation, or a reset of the password.
type LinkIssued struct {
	Reset bool `json:"reset,omitempty"`
}

func (LinkIssued) Type() string   { return "LinkIssued" }
func (LinkIssued) apply(s *State) { s.HasPassword = false }

// SetPassword notes that the account has a new password.
func (a *Account) SetPassword() error {
	if a.state.Kind != Human {
		return refuse("", "account.program")
	}
	return a.record(PasswordSet{})
}

// PasswordSet ends the account's other sign-ins.
type PasswordSet struct{}

func (PasswordSet) Type() string   { return "PasswordSet" }
func (PasswordSet) apply(s *State) { s.HasPassword = true }

// Identity is who a user is to a provider of single sign-on.
type Identity struct {
	Issuer  string `json:"issuer"`
	Subject string `json:"subject"`
}

// LinkIdentity refuses a second identity of one provider: whoever
// inherits an e-mail address must not inherit the account with it.
func (a *Account) LinkIdentity(identity Identity) error {
	switch {
	case a.state.Kind != Human:
		return refuse("", "account.program")
	case a.state.Identity.Issuer == identity.Issuer:
		return refuse("", "account.other_identity")
	}
	return a.record(IdentityLinked{identity})
}

// UnlinkIdentity lets the next single sign-on with the account's e-mail address claim it.
func (a *Account) UnlinkIdentity() error {
	if a.state.Identity == (Identity{}) {
		return refuseUnchanged()
	}
	a.applyChange(IdentityLinked{})
	return nil
}

// IdentityLinked ties the account to an identity, or with the zero identity unties it.
type IdentityLinked struct {
	Identity Identity `json:"identity,omitzero"`
}

func (IdentityLinked) Type() string     { return "IdentityLinked" }
func (e IdentityLinked) apply(s *State) { s.Identity = e.Identity }

// CreateToken notes a token for the API. It can never do more than its account.
func (a *Account) CreateToken(token uuid.UUID, role Role) error {
	return a.CreateExpiringToken(token, role, civil.Date{})
}

// CreateExpiringToken is [Account.CreateToken] for one that works through a day. The zero day is never.
func (a *Account) CreateExpiringToken(token uuid.UUID, role Role, lastDay civil.Date) error {
	if err := role.check(Program); err != nil {
		return err
	}
	if !a.state.Role.Includes(role) {
		return refuse("role", "role.above_account")
	}
	return a.record(TokenCreated{Token: token, Role: role, Expires: lastDay})
}

// TokenCreated names a token by its id, from which the token cannot be worked out.
type TokenCreated struct {
	Token   uuid.UUID  `json:"token"`
	Role    Role       `json:"role"`
	Expires civil.Date `json:"expires,omitzero"` // its last day
}

func (TokenCreated) Type() string { return "TokenCreated" }
func (TokenCreated) apply(*State) {}

// RevokeToken notes the end of a token.
func (a *Account) RevokeToken(token uuid.UUID) { a.applyChange(TokenRevoked{Token: token}) }

// TokenRevoked says that a token no longer works.
type TokenRevoked struct {
	Token uuid.UUID `json:"token"`
}

func (TokenRevoked) Type() string { return "TokenRevoked" }
func (TokenRevoked) apply(*State) {}
