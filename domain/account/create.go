package account

import (
	"cmp"

	"github.com/google/uuid"
)

// Create opens a new account. It cannot sign in before it has a password or an identity.
func (a *Account) Create(e Created) error {
	if a.Version() > 0 {
		return refuseUnchanged()
	}
	if err := e.Role.check(e.Kind); err != nil {
		return err
	}
	a.applyChange(e)
	return nil
}

// Created begins every account's history.
type Created struct {
	Name     string    `json:"name"`
	FullName string    `json:"full_name,omitempty"`
	Kind     Kind      `json:"kind"`
	Role     Role      `json:"role"`
	Person   uuid.UUID `json:"person,omitzero"`
}

func (Created) Type() string { return "AccountCreated" }

func (e Created) apply(s *State) {
	s.Name, s.FullName, s.Kind, s.Role, s.Person = e.Name, e.FullName, e.Kind, e.Role, e.Person
	s.EverLinked, s.LastPerson = e.Person != uuid.Nil, e.Person
}

// Rename changes the name to sign in with, and the one that the history shows.
func (a *Account) Rename(name, fullName string) error {
	if name == a.state.Name && fullName == a.state.FullName {
		return refuseUnchanged()
	}
	a.applyChange(Renamed{Name: name, FullName: fullName})
	return nil
}

// Renamed frees the former name.
type Renamed struct {
	Name     string `json:"name"`
	FullName string `json:"full_name,omitempty"`
}

func (Renamed) Type() string     { return "AccountRenamed" }
func (e Renamed) apply(s *State) { s.Name, s.FullName = e.Name, e.FullName }

// Link says whose record is the account's own, or with the nil id that nobody's is.
// Untying oneself is refused: it would be a way to approve one's own request.
func (a *Account) Link(person, by uuid.UUID) error {
	switch {
	case person == a.state.Person:
		return refuseUnchanged()
	case a.state.Kind == Program:
		return refuse("", "account.program")
	case by == a.ID() && a.state.Person != uuid.Nil:
		return refuse("", "account.own")
	}
	a.applyChange(PersonLinked{Person: person})
	return nil
}

// PersonLinked ties the account to a person, or unties it.
type PersonLinked struct {
	Person uuid.UUID `json:"person,omitzero"`
}

func (PersonLinked) Type() string { return "PersonLinked" }

func (e PersonLinked) apply(s *State) {
	s.Person, s.EverLinked, s.LastPerson = e.Person, true, cmp.Or(e.Person, s.LastPerson)
}
