// Package retention holds the rules for how long people are kept: the office's period, and legal holds.
package retention

import (
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Hold is whether one person must be kept. It is a stream of its own, so that their history does not give it away.
type Hold struct {
	stream.Head[HoldEvent]
	person uuid.UUID // nil unless it is in force
}

// HoldEvent is something that happened to a hold. Its JSON is the stored format.
type HoldEvent interface {
	// Type is the event's name in the log.
	Type() string
	apply(h *Hold)
}

// HoldID names the one stream of a person's holds.
func HoldID(person uuid.UUID) uuid.UUID { return uuid.NewSHA1(person, []byte("hold")) }

// NewHold returns a hold with no history.
func NewHold(id uuid.UUID) *Hold { return &Hold{Head: stream.At[HoldEvent](id, 0)} }

// InForce returns whom the hold keeps from being erased, if anybody.
func (h *Hold) InForce() (person uuid.UUID, _ bool) { return h.person, h.person != uuid.Nil }

// Replay applies a stored event.
func (h *Hold) Replay(c domain.Recorded[HoldEvent]) {
	c.Event.apply(h)
	stream.Replayed(&h.Head, c)
}

// Place keeps a person from being erased, and their addresses from being blanked.
func (h *Hold) Place(person uuid.UUID) error {
	if h.person != uuid.Nil {
		return refuse("", "hold.placed")
	}
	h.applyChange(HoldPlaced{Person: person})
	return nil
}

// Lift ends the hold.
func (h *Hold) Lift() error {
	if h.person == uuid.Nil {
		return refuse("", "hold.none")
	}
	h.applyChange(HoldLifted{})
	return nil
}

// CheckLifted refuses while the hold is in force.
func (h *Hold) CheckLifted() error {
	if h.person != uuid.Nil {
		return refuse("", "erase.held")
	}
	return nil
}

// Erase goes with the erasure of the person. Saving it blanks the reasons for all their holds.
func (h *Hold) Erase() { h.applyChange(HoldErased{}) }

func (h *Hold) applyChange(e HoldEvent) {
	e.apply(h)
	stream.Record(&h.Head, e)
}

// HoldPlaced has its grounds in the command's reason.
type HoldPlaced struct {
	Person uuid.UUID `json:"person"`
}

func (HoldPlaced) Type() string    { return "HoldPlaced" }
func (e HoldPlaced) apply(h *Hold) { h.person = e.Person }

// HoldLifted lets the person be erased again.
type HoldLifted struct{}

func (HoldLifted) Type() string  { return "HoldLifted" }
func (HoldLifted) apply(h *Hold) { h.person = uuid.Nil }

// HoldErased ends the stream.
type HoldErased struct{}

func (HoldErased) Type() string  { return "HoldErased" }
func (HoldErased) apply(h *Hold) { h.person = uuid.Nil }

func refuse(field, code string) error { return domain.Refusal{{Field: field, Code: code}} }
