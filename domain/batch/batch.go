// Package batch keeps the books of a change to many people, such as an import: who began it, and how far it got.
// The changes themselves are ordinary events that carry the batch's id. A batch's own events name no person's values.
package batch

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Batch is one run over many people.
type Batch struct {
	stream.Head[Event]
	state State
}

// State is everything that the events add up to.
type State struct {
	Started
	Status Status
	Tally  Tally
	Done   int // of the planned steps, missed ones included
	Missed []Miss
	LastAt time.Time
}

// Kind says what a batch is for.
type Kind string

// Import is a spreadsheet that came in.
const Import Kind = "import"

// These are the repairs.
const (
	Undo       Kind = "undo"       // of another batch
	Rename     Kind = "rename"     // of a street, a city or a postcode
	Correction Kind = "correction" // of addresses that share a fault
	Relabel    Kind = "relabel"    // of a department, a payroll group or the like
)

// Erasure is leavers who were erased together.
const Erasure Kind = "erasure"

// Status says where a batch stands.
type Status string

// A batch that was cut off keeps what it has stored.
const (
	StatusRunning  Status = "running"
	StatusFinished Status = "finished"
	StatusCutOff   Status = "cut_off"
)

// silence is far longer than a step can wait for the log.
const silence = time.Minute

// StatusAt takes a long silence for the end of a process that could not say so.
func (s State) StatusAt(now time.Time) Status {
	if s.Status == StatusRunning && now.Sub(s.LastAt) > silence {
		return StatusCutOff
	}
	return s.Status
}

// Tally counts people, each once, by the weightiest thing that happened to them.
type Tally struct {
	Registered int `json:"registered"`
	Moved      int `json:"moved"`
	Corrected  int `json:"corrected"`
	Updated    int `json:"updated"`
	Unchanged  int `json:"unchanged"`
	Refused    int `json:"refused"`
}

// Plus adds two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{
		t.Registered + u.Registered, t.Moved + u.Moved, t.Corrected + u.Corrected,
		t.Updated + u.Updated, t.Unchanged + u.Unchanged, t.Refused + u.Refused,
	}
}

// Changed counts the people who have new events.
func (t Tally) Changed() int { return t.Registered + t.Moved + t.Corrected + t.Updated }

// Miss is a planned step that was not taken, because somebody else's change came first.
type Miss struct {
	Row    int       `json:"row,omitzero"`
	Person uuid.UUID `json:"person,omitzero"`
}

// Event is something that happened to a batch. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(s *State)
}

// New returns a batch with no history.
func New(id uuid.UUID) *Batch { return &Batch{Head: stream.At[Event](id, 0)} }

// State returns the batch as it is now.
func (b *Batch) State() State { return b.state }

// Replay applies a stored event.
func (b *Batch) Replay(c domain.Recorded[Event]) {
	c.Event.apply(&b.state)
	stream.Replayed(&b.Head, c)
}

// Then returns the batch with one more event, which is its only unsaved one. If saving that fails, b is still right.
func (b *Batch) Then(e Event) *Batch {
	next := &Batch{Head: stream.At[Event](b.ID(), b.Version()), state: b.state}
	next.state.Missed = slices.Clip(next.state.Missed)
	e.apply(&next.state)
	stream.Record(&next.Head, e)
	return next
}
