package account

import "github.com/google/uuid"

// Disable shuts an account out. It stays, because the history names it.
func (a *Account) Disable(by uuid.UUID) error {
	if by == a.ID() {
		return refuse("", "account.own")
	}
	return a.record(AccountDisabled{})
}

// AccountDisabled ends the account's sign-ins, tokens and links.
type AccountDisabled struct{}

func (AccountDisabled) Type() string   { return "AccountDisabled" }
func (AccountDisabled) apply(s *State) { s.Disabled = true }

// Enable lets the account sign in again. What was ended stays ended.
func (a *Account) Enable() error {
	if !a.state.Disabled {
		return refuseUnchanged()
	}
	a.applyChange(AccountEnabled{})
	return nil
}

// AccountEnabled takes back [AccountDisabled].
type AccountEnabled struct{}

func (AccountEnabled) Type() string   { return "AccountEnabled" }
func (AccountEnabled) apply(s *State) { s.Disabled = false }
