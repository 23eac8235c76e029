// Package export holds the note that a list has left the register as a file.
package export

import (
	"time"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/stream"
)

// Export is one file. Its stream has a single event.
type Export struct {
	stream.Head[Event]
	state ListExported
}

// Event is something that happened to an export. Its JSON is the stored format.
type Event interface {
	// Type is the event's name in the log.
	Type() string
	apply(x *Export)
}

// ListExported says who took which list, and when. It holds no filter's value, since a search word may be a name.
type ListExported struct {
	List     string    `json:"list"`
	Format   string    `json:"format"`
	Filtered bool      `json:"filtered"`
	Rows     int       `json:"rows"`
	By       uuid.UUID `json:"by,omitzero"` // the account; nil on the command line
	At       time.Time `json:"at"`
}

func (ListExported) Type() string      { return "ListExported" }
func (e ListExported) apply(x *Export) { x.state = e }

// New returns an export with no history.
func New(id uuid.UUID) *Export { return &Export{Head: stream.At[Event](id, 0)} }

// Note records an export.
func Note(id uuid.UUID, e ListExported) *Export {
	x := New(id)
	e.apply(x)
	stream.Record[Event](&x.Head, e)
	return x
}

// State returns what was noted.
func (x *Export) State() ListExported { return x.state }

// Replay applies a stored event.
func (x *Export) Replay(c domain.Recorded[Event]) {
	c.Event.apply(x)
	stream.Replayed(&x.Head, c)
}
