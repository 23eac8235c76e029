package account

import "github.com/google/uuid"

// Erase ends the account of a person who is erased. Saving it blanks all its events.
func (a *Account) Erase(by uuid.UUID) error {
	if by == a.ID() {
		return refuse("", "erase.own")
	}
	a.applyChange(AccountErased{})
	return nil
}

// AccountErased leaves nothing but the id, which the changes that the account made still carry.
type AccountErased struct{}

func (AccountErased) Type() string   { return "AccountErased" }
func (AccountErased) apply(s *State) { *s = State{Erased: true, Disabled: true} }
