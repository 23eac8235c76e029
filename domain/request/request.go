// Package request holds the rules for an employee's request to change their address or their contact details.
// A request changes nothing by itself: approving it sends the ordinary command.
package request

import (
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Request is one wish, and what became of it.
type Request struct {
	stream.Head[Event]
	state State
}

// State is everything that the events add up to.
type State struct {
	Submitted
	Status    Status
	Granted   Wish      // what was approved, which may be amended
	Answer    string    // the reason for declining, or a word on the approval
	DecidedBy uuid.UUID // the account
	DecidedAt time.Time
	Erased    bool // nothing else is left

	// A merge moves a request to the surviving record: see [Followed].
	FirstPerson uuid.UUID // whose it was made for, if it has moved
	Beside      bool

	AlreadyDone bool // it was approved with no change, because the record had it
}

// Status says where a request stands. Only an open one can change.
type Status string

// A request is withdrawn by the employee, and approved or declined by the office.
const (
	StatusOpen      Status = "open"
	StatusApproved  Status = "approved"
	StatusDeclined  Status = "declined"
	StatusWithdrawn Status = "withdrawn"
)

// Kind is the intent of a request.
type Kind string

// "I am moving", "My address is written wrongly", and "I have a new phone number or e-mail address".
const (
	Move       Kind = "move"
	Correction Kind = "correction"
	Contact    Kind = "contact"
)

// Wish is the address or the contact details that the register should have.
type Wish struct {
	Address domain.Address            `json:"address,omitzero"`
	On      civil.Date                `json:"on,omitzero"` // the day of a move
	Contact domain.ChangedParticulars `json:"contact,omitzero"`
}

// Event is something that happened to a request. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(s *State)
}

// New returns a request with no history.
func New(id uuid.UUID) *Request { return &Request{Head: stream.At[Event](id, 0)} }

// State returns the request as it is now.
func (r *Request) State() State { return r.state }

// Replay applies a stored event.
func (r *Request) Replay(c domain.Recorded[Event]) {
	c.Event.apply(&r.state)
	stream.Replayed(&r.Head, c)
}

func (r *Request) applyChange(e Event) {
	e.apply(&r.state)
	stream.Record(&r.Head, e)
}

func refuse(field, code string) error { return domain.Refusal{{Field: field, Code: code}} }
