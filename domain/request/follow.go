package request

import (
	"cmp"

	"github.com/google/uuid"
)

// Follow gives the request to another record of the same person, whatever its status.
func (r *Request) Follow(e Followed) { r.applyChange(e) }

// Followed goes with a merge of two records, or with its undo.
type Followed struct {
	Person        uuid.UUID `json:"person"`
	PersonVersion int       `json:"person_version"`   // after which that record's changes are news to the employee
	Wording       uuid.UUID `json:"wording,omitzero"` // what a correction mends there
	Beside        bool      `json:"beside,omitzero"`  // the record has an open request of the same kind already. Both stay open
}

func (Followed) Type() string { return "RequestFollowed" }

func (e Followed) apply(s *State) {
	s.FirstPerson = cmp.Or(s.FirstPerson, s.Person)
	s.Person, s.PersonVersion, s.Wording, s.Beside = e.Person, e.PersonVersion, e.Wording, e.Beside
}
