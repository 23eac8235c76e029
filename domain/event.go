package domain

import (
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Event is something that happened to a person. Its JSON is the stored format:
// a released event may gain fields, and never loses or renames one.
//
// The compiler holds every event to having an effect and a way back.
type Event interface {
	// Type is the event's name in the log.
	Type() string

	apply(s *state)
	// touches names the items that the event changes.
	touches() []item
	// undo sends the mending command to p. before is the person as they were before the event.
	undo(p, before *Person) error
}

// Change is an event with its place in a person's history.
type Change = Recorded[Event]

// Recorded is an event of any aggregate, with its place in that aggregate's history.
type Recorded[E any] struct {
	Version  int
	Event    E
	Reverses int64 // the position of the change that this one undoes, or 0

	// The rest is known once the change is stored.
	Position   int64
	Reason     string
	RecordedAt time.Time
	RecordedOn civil.Date // in the office's zone
	Actor      uuid.UUID  // the account; nil on the command line
	Batch      uuid.UUID  // the import or other batch; nil for a single change
	CausedBy   int64      // the position of the approval that led to it, or 0
}

// item is a part of a person that events change independently of the others.
type item struct {
	kind itemKind
	id   uuid.UUID
}

type itemKind string

const (
	registrationItem itemKind = "registration"
	numberItem       itemKind = "number"
	emailItem        itemKind = "email"
	nameItem         itemKind = "name"
	transferItem     itemKind = "transfer"
	employmentItem   itemKind = "employment"
	residenceItem    itemKind = "residence"
	renamingItem     itemKind = "renaming"
)
