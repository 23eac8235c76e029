package domain

import (
	"cmp"

	"github.com/google/uuid"
)

// CorrectAddress mends a wording that was written down wrongly: that of a residence,
// current or not, or of a renaming. Nobody moved; for that, use [Person.Move].
func (p *Person) CorrectAddress(wording uuid.UUID, to Address) error {
	r := p.state.Residences.holding(wording)
	if r == nil || r.Retracted {
		return refuseItem()
	}
	switch old := r.Wordings.find(wording); {
	case old.Retracted:
		return refuseItem()
	case old.Value == to:
		return refuseUnchanged()
	}
	e := AddressCorrected{Residence: r.ID, Address: to}
	if wording != r.ID {
		e.Renaming = wording
	}
	return p.record(e)
}

// AddressCorrected replaces an address for all the time that it held.
type AddressCorrected struct {
	Residence uuid.UUID `json:"residence"`
	Renaming  uuid.UUID `json:"renaming,omitzero"` // set when a renaming was mistyped, not the first wording
	Address   Address   `json:"address"`
}

func (AddressCorrected) Type() string { return "AddressCorrected" }

// Wording is the id of what was corrected.
func (e AddressCorrected) Wording() uuid.UUID { return cmp.Or(e.Renaming, e.Residence) }

func (e AddressCorrected) apply(s *state) {
	if r := s.Residences.find(e.Residence); r != nil {
		r.Wordings.correct(e.Wording(), e.Address)
	}
}

func (e AddressCorrected) touches() []item {
	if e.Renaming != uuid.Nil {
		return []item{{renamingItem, e.Renaming}}
	}
	return []item{{residenceItem, e.Residence}}
}

func (e AddressCorrected) undo(p, before *Person) error {
	old, ok := before.Entered(e.Wording())
	if !ok {
		return refuseItem()
	}
	return p.CorrectAddress(e.Wording(), old.Value)
}
