package eventstore

import (
	"errors"
	"fmt"

	"github.com/google/uuid"

	"domicile/internal/platform/errclass"
)

var (
	// ErrNotFound means that a stream has no events.
	ErrNotFound = errors.New("no such stream")

	// ErrErased means that a person was erased. Their id stays known.
	ErrErased = errors.New("the person was erased")

	// ErrStale means that the stream has moved on since it was loaded. Nothing was written.
	ErrStale = errors.New("the stream has a newer version")

	// ErrKeyReused comes with the receipt of an earlier command that had the same id and other content.
	ErrKeyReused = errors.New("the key was already used for other content")

	// ErrUnconfirmed means that the command may or may not be in the log. Sending it again is safe.
	ErrUnconfirmed = errclass.Unavailable.New("the database did not confirm the change")

	// ErrClockBehind means that saves would be dated over an hour ahead of the database's clock.
	ErrClockBehind = errclass.ClockBehind.New("the database's clock is over an hour behind the log: " +
		`set the clock right, or run "domicile seal lower" or "domicile seal accept"`)

	// ErrNewerEvent means that a later release wrote an event. That is not bad history, so it is never skipped.
	ErrNewerEvent = errclass.Outdated.New("the log holds an event from a newer Domicile: upgrade this program")

	errDamaged = errors.New("an event's data is damaged")
)

// Undecodable reports whether an event is at fault, and not the database.
func Undecodable(err error) bool { return errors.Is(err, ErrNewerEvent) || errors.Is(err, errDamaged) }

// TakenError means that another stream holds a claim. Nothing was written.
type TakenError struct {
	Claim  Claim
	Holder uuid.UUID
}

// Error leaves the value out, since it may be personal.
func (e *TakenError) Error() string {
	return fmt.Sprintf("the %s is held by %s", e.Claim.Scope, e.Holder)
}
