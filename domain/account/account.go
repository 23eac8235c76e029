// Package account holds the rules for those who use the register: people who sign in, and programs with tokens.
//
// No event holds a password or a token, or a hash of one. Events say only that one was set.
package account

import (
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Account is one user of the register.
type Account struct {
	stream.Head[Event]
	state State
}

// State is everything that the events add up to. It does not grow with them.
type State struct {
	Name       string // to sign in with; unique in any letter case
	FullName   string // as the history shows it
	Kind       Kind
	Role       Role
	Access     Access
	Person     uuid.UUID // whose record is their own; nil if nobody's
	Identity   Identity  // zero until they use single sign-on
	Disabled   bool
	Erased     bool      // nothing else is left
	EverLinked bool      // it has, or has had, a person
	LastPerson uuid.UUID // its person, or else the latest that it had
	Inherited  bool      // it was another person's before

	HasPassword  bool
	SecondFactor bool
	LastSignIn   time.Time
	Failures     int // recorded since then
	LockedUntil  time.Time
}

// Kind says how an account gets in.
type Kind string

// A demo account needs no password, and works only on a server that was started for the demo.
const (
	Human   Kind = "human"
	Program Kind = "program"
	Demo    Kind = "demo"
)

// Event is something that happened to an account. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(s *State)
}

// New returns an account with no history.
func New(id uuid.UUID) *Account { return &Account{Head: stream.At[Event](id, 0)} }

// State returns the account as it is now.
func (a *Account) State() State { return a.state }

// Replay applies a stored event.
func (a *Account) Replay(c domain.Recorded[Event]) {
	c.Event.apply(&a.state)
	stream.Replayed(&a.Head, c)
}

func (a *Account) applyChange(e Event) {
	e.apply(&a.state)
	stream.Record(&a.Head, e)
}

// record is applyChange for everything that a disabled account cannot do.
func (a *Account) record(e Event) error {
	if a.state.Disabled {
		return refuse("", "account.disabled")
	}
	a.applyChange(e)
	return nil
}

// Snapshot returns the state for [FromSnapshot]. Its form is no promise.
func (a *Account) Snapshot() ([]byte, error) { return json.Marshal(a.state) }

// FromSnapshot returns the account as it was at a version.
func FromSnapshot(id uuid.UUID, version int, snapshot []byte) (*Account, error) {
	a := &Account{Head: stream.At[Event](id, version)}
	return a, json.Unmarshal(snapshot, &a.state)
}

func refuse(field, code string) error { return domain.Refusal{{Field: field, Code: code}} }

func refuseUnchanged() error { return refuse("", "change.nothing") }
