package request

import (
	"time"

	"github.com/google/uuid"

	"domicile/domain"
)

// Submit opens a request. The caller has made sure that the person would accept the change.
func Submit(id uuid.UUID, e RequestSubmitted) *Request {
	r := New(id)
	r.applyChange(e)
	return r
}

// RequestSubmitted begins every request's history.
type RequestSubmitted struct {
	Person        uuid.UUID      `json:"person"`
	PersonVersion int            `json:"person_version"` // as the employee saw their record
	Kind          Kind           `json:"kind"`
	Wish          Wish           `json:"wish"`
	Wording       uuid.UUID      `json:"wording,omitzero"` // what a correction mends
	Old           domain.Address `json:"old,omitzero"`     // what the wish would replace
	Note          string         `json:"note,omitempty"`
	By            uuid.UUID      `json:"by"`
	At            time.Time      `json:"at"`
}

func (RequestSubmitted) Type() string     { return "RequestSubmitted" }
func (e RequestSubmitted) apply(s *State) { s.RequestSubmitted, s.Status = e, Open }

// OvertakenBy returns the changes to the person's addresses that the employee had not seen, while the request is open.
func (s State) OvertakenBy(h domain.History) []domain.Change {
	if s.Status != Open {
		return nil
	}
	return h.AddressChangesAfter(s.PersonVersion)
}
