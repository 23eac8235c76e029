// Package signin holds what an office has decided about signing in: who needs a second factor,
// whether passwords work, and how long a leaver keeps their account.
package signin

import (
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/stream"
)

// Policy is those decisions. A register has one. Without any, passwords work, and nothing is required or disabled.
type Policy struct {
	stream.Head[Event]
	secondFactor map[account.Role]bool
	passwordsOff bool
	grace        Grace
}

// Event is one decision. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(p *Policy)
}

// PolicyID names the policy's stream.
func PolicyID() uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte("sign-in")) }

// NewPolicy returns a policy with no history.
func NewPolicy(id uuid.UUID) *Policy {
	return &Policy{Head: stream.At[Event](id, 0), secondFactor: map[account.Role]bool{}}
}

// Replay applies a stored event.
func (p *Policy) Replay(c domain.Recorded[Event]) {
	c.Event.apply(p)
	stream.Replayed(&p.Head, c)
}

func (p *Policy) applyChange(e Event) {
	e.apply(p)
	stream.Record(&p.Head, e)
}

// NeedsSecondFactor reports whether a password alone is too little for a role.
func (p *Policy) NeedsSecondFactor(role account.Role) bool { return p.secondFactor[role] }

// RequireSecondFactor changes that for the roles that it is given.
func (p *Policy) RequireSecondFactor(required map[account.Role]bool) error {
	before := p.Version()
	for _, role := range account.Roles() {
		if want, named := required[role]; named && want != p.secondFactor[role] {
			p.applyChange(SecondFactorRuled{Role: role, Required: want})
		}
	}
	if p.Version() == before {
		return refuse("", "change.nothing")
	}
	return nil
}

// SecondFactorRuled holds from the next request on, also for those who are signed in.
type SecondFactorRuled struct {
	Role     account.Role `json:"role"`
	Required bool         `json:"required"`
}

func (SecondFactorRuled) Type() string      { return "SecondFactorRuled" }
func (e SecondFactorRuled) apply(p *Policy) { p.secondFactor[e.Role] = e.Required }

// PasswordsOff reports whether single sign-on is the only way in for people.
func (p *Policy) PasswordsOff() bool { return p.passwordsOff }

// SwitchPasswords turns them off, or on again.
func (p *Policy) SwitchPasswords(off bool) error {
	if off == p.passwordsOff {
		return refuse("", "change.nothing")
	}
	p.applyChange(PasswordsSwitched{Off: off})
	return nil
}

// PasswordsSwitched covers one-time links too. Everyone keeps their password for the day it works again.
type PasswordsSwitched struct {
	Off bool `json:"off"`
}

func (PasswordsSwitched) Type() string      { return "PasswordsSwitched" }
func (e PasswordsSwitched) apply(p *Policy) { p.passwordsOff = e.Off }

// EndAllSessions notes that everyone was signed out.
func (p *Policy) EndAllSessions() { p.applyChange(AllSessionsEnded{}) }

// AllSessionsEnded spares only the session that asked for it.
type AllSessionsEnded struct{}

func (AllSessionsEnded) Type() string  { return "AllSessionsEnded" }
func (AllSessionsEnded) apply(*Policy) {}

func refuse(field, code string) error { return domain.Refusal{{Field: field, Code: code}} }
