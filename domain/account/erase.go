package account

import "github.com/google/uuid"

// Erase ends the account of a person who is erased. Saving it blanks all its events.
func (a *Account) Erase(by uuid.UUID) error {
	if by == a.ID() {
		return refuse("", "erase.own")
	}
	a.applyChange(Erased{})
	return nil
}

// Erased leaves nothing but the id, which the changes that the account made still carry.
type Erased struct{}

func (Erased) Type() string   { return "AccountErased" }
func (Erased) apply(s *State) { *s = State{Erased: true, Disabled: true} }
