package request

import (
	"time"

	"github.com/google/uuid"

	"domicile/domain"
)

// Submit opens a request. The caller has made sure that the person would accept the change.
func Submit(id uuid.UUID, e Submitted) *Request {
	r := New(id)
	r.applyChange(e)
	return r
}

// Submitted begins every request's history.
type Submitted struct {
	Person        uuid.UUID          `json:"person"`
	PersonVersion int                `json:"person_version"` // as the employee saw their record
	Kind          Kind               `json:"kind"`
	Wish          Wish               `json:"wish"`
	Wording       uuid.UUID          `json:"wording,omitzero"` // what a correction mends
	Old           domain.Address     `json:"old,omitzero"`     // what the wish would replace
	OldContact    domain.Particulars `json:"old_contact,omitzero"`
	Note          string             `json:"note,omitempty"`
	By            uuid.UUID          `json:"by"`
	At            time.Time          `json:"at"`
}

func (Submitted) Type() string     { return "RequestSubmitted" }
func (e Submitted) apply(s *State) { s.Submitted, s.Status = e, StatusOpen }

// OvertakenBy returns the changes to the person's addresses, or to the same contact details, that the employee had not seen, while the request is open.
func (s State) OvertakenBy(h domain.History) []domain.Change {
	if s.Status != StatusOpen {
		return nil
	}
	if s.Kind == Contact {
		return h.OverlappingAfter(s.PersonVersion, s.Wish.Contact)
	}
	return h.AddressChangesAfter(s.PersonVersion)
}
