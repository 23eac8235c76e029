package account

import "github.com/google/uuid"

// Disable shuts an account out. It stays, because the history names it.
func (a *Account) Disable(by uuid.UUID) error {
	if by == a.ID() {
		return refuse("", "account.own")
	}
	return a.record(Disabled{})
}

// Disabled ends the account's sign-ins, tokens and links.
type Disabled struct{}

func (Disabled) Type() string   { return "AccountDisabled" }
func (Disabled) apply(s *State) { s.Disabled = true }

// Enable lets the account sign in again. What was ended stays ended.
func (a *Account) Enable() error {
	if !a.state.Disabled {
		return refuseUnchanged()
	}
	a.applyChange(Enabled{})
	return nil
}

// Enabled takes back [Disabled].
type Enabled struct{}

func (Enabled) Type() string   { return "AccountEnabled" }
func (Enabled) apply(s *State) { s.Disabled = false }
