package domain

import (
	"cmp"

	"github.com/google/uuid"
)

// CorrectAddress mends a wording that was written down wrongly: that of a residence, current or not, or of a
// renaming. The residence's other wordings lose the mistake too. Nobody moved; for that, use [Person.Move].
func (p *Person) CorrectAddress(wording uuid.UUID, to Address) error {
	r, err := p.state.Residences.byWording(wording)
	if err != nil {
		return err
	}
	mends := r.Wordings.mends(r.Wordings.find(wording).From, to)
	return p.correctAddress(r, correction[Address]{wording, to, &mends})
}

func (p *Person) correctAddress(r *residence, c correction[Address]) error {
	if len(*c.mends) == 0 {
		return refuseUnchanged()
	}
	e := AddressCorrected{Residence: r.ID, Address: c.value, Mended: c.mends}
	if c.item != r.ID {
		e.Renaming = c.item
	}
	return p.record(e)
}

// byWording returns the residence that a wording belongs to, unless either is unknown or retracted.
func (rs residences) byWording(wording uuid.UUID) (*residence, error) {
	if r := rs.holding(wording); r != nil && !r.Retracted && !r.Wordings.find(wording).Retracted {
		return r, nil
	}
	return nil, refuseItem()
}

// AddressCorrected replaces parts of an address for all the time that they held.
type AddressCorrected struct {
	Residence uuid.UUID `json:"residence"`
	Renaming  uuid.UUID `json:"renaming,omitzero"` // set when the user corrected a renaming, not the first wording
	Address   Address   `json:"address"`           // the whole of that wording afterwards
	Mended    *[]Mend   `json:"mended,omitempty"`  // absent in the first schema, which replaces that wording alone
}

func (AddressCorrected) Type() string                      { return "AddressCorrected" }
func (AddressCorrected) Topic() Topic                      { return correctionTopic }
func (e AddressCorrected) addressed() (uuid.UUID, Address) { return e.Residence, e.Address }
func (e AddressCorrected) instead() Offer                  { return Offer{"correct-address", e.Residence} }

// Wording is the id of what was corrected.
func (e AddressCorrected) Wording() uuid.UUID { return cmp.Or(e.Renaming, e.Residence) }

func (e AddressCorrected) correction() correction[Address] {
	return correction[Address]{e.Wording(), e.Address, e.Mended}
}

func (e AddressCorrected) apply(s *state) {
	if r := s.Residences.find(e.Residence); r != nil {
		e.correction().applyTo(r.Wordings)
	}
}

func (e AddressCorrected) touches() (items []item) {
	for _, id := range e.correction().items() {
		if id == e.Residence {
			items = append(items, item{residenceItem, id})
		} else {
			items = append(items, item{renamingItem, id})
		}
	}
	return items
}

func (e AddressCorrected) undo(p, before *Person) error {
	r, was := p.state.Residences.live(e.Residence), before.state.Residences.find(e.Residence)
	if r == nil || was == nil {
		return refuseItem()
	}
	return p.correctAddress(r, e.correction().reversed(r.Wordings, was.Wordings))
}

func (e AddressCorrected) count(s *state, c Change) {
	if r := s.Residences.live(e.Residence); r != nil && r.Wordings.find(e.Wording()) != nil {
		s.Corrections.note(c, e.Address)
	}
}
