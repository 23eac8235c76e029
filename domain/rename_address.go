package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// RenameAddress records that the authorities changed a street name or postcode: no move and no mistake.
// The renaming belongs to its residence, and holds only while that lasts.
func (p *Person) RenameAddress(residence uuid.UUID, to Address, on civil.Date) error {
	r, ok := p.Timeline().Find(residence)
	switch {
	case !ok:
		return refuseItem()
	case !r.Period.Contains(on):
		return Problem{Field: "on", Code: "rename.outside", Day: on}.refusal()
	case on == r.Since:
		return Problem{Field: "on", Code: "rename.first_day", Day: on, Offer: Offer{"correct-address", r.ID}}.refusal()
	case to.Country != r.WordingOn(on).Address.Country:
		return Problem{Field: "country", Code: "rename.country", Offer: Offer{Command: "move"}}.refusal()
	}
	changed, err := p.state.Residences.find(residence).Wordings.changes(on, to, "retract-renaming")
	if err != nil {
		return err
	}
	return p.record(AddressRenamed{Residence: residence, Renaming: p.newItem(renamingItem), Address: to, On: on, Changed: changed})
}

// AddressRenamed changes parts of a residence's wording from a day.
type AddressRenamed struct {
	Residence uuid.UUID  `json:"residence"`
	Renaming  uuid.UUID  `json:"renaming"`
	Address   Address    `json:"address"` // the whole of it on that day, as known when it was recorded
	On        civil.Date `json:"on,omitzero"`
	Changed   FactSet    `json:"changed,omitzero"` // absent in the first schema, which sets the whole address
}

func (AddressRenamed) Type() string                      { return "AddressRenamed" }
func (AddressRenamed) Topic() Topic                      { return renamingTopic }
func (e AddressRenamed) addressed() (uuid.UUID, Address) { return e.Residence, e.Address }
func (e AddressRenamed) touches() []item                 { return []item{{renamingItem, e.Renaming}} }
func (e AddressRenamed) undo(p, _ *Person) error         { return p.RetractRenaming(e.Renaming) }

func (e AddressRenamed) apply(s *state) {
	if r := s.Residences.find(e.Residence); r != nil && e.Renaming != r.ID {
		r.Wordings.change(Dated[Address]{e.Renaming, e.On, e.Address, e.Changed})
	}
}

// RetractRenaming says that the address was not renamed after all.
func (p *Person) RetractRenaming(renaming uuid.UUID) error {
	r := p.state.Residences.holding(renaming)
	if r == nil || r.Retracted {
		return refuseItem()
	}
	if err := r.Wordings.checkRetract(renaming); err != nil {
		return err
	}
	return p.record(RenamingRetracted{Renaming: renaming})
}

// RenamingRetracted lets the wording before it run on.
type RenamingRetracted struct {
	Renaming uuid.UUID `json:"renaming"`
}

func (RenamingRetracted) Type() string              { return "RenamingRetracted" }
func (RenamingRetracted) Topic() Topic              { return renamingTopic }
func (e RenamingRetracted) touches() []item         { return []item{{renamingItem, e.Renaming}} }
func (e RenamingRetracted) undo(p, _ *Person) error { return p.ReinstateRenaming(e.Renaming) }

func (e RenamingRetracted) apply(s *state) {
	if r := s.Residences.holding(e.Renaming); r != nil {
		r.Wordings.setRetracted(e.Renaming, true)
	}
}

// ReinstateRenaming puts a retracted renaming back, unless another changes the same part on its day.
func (p *Person) ReinstateRenaming(renaming uuid.UUID) error {
	r := p.state.Residences.holding(renaming)
	if r == nil || r.Retracted {
		return refuseItem()
	}
	if err := r.Wordings.checkReinstate(renaming, "retract-renaming"); err != nil {
		return err
	}
	return p.record(RenamingReinstated{Renaming: renaming})
}

// RenamingReinstated puts a renaming back as it was.
type RenamingReinstated struct {
	Renaming uuid.UUID `json:"renaming"`
}

func (RenamingReinstated) Type() string              { return "RenamingReinstated" }
func (RenamingReinstated) Topic() Topic              { return renamingTopic }
func (e RenamingReinstated) touches() []item         { return []item{{renamingItem, e.Renaming}} }
func (e RenamingReinstated) undo(p, _ *Person) error { return p.RetractRenaming(e.Renaming) }

func (e RenamingReinstated) apply(s *state) {
	if r := s.Residences.holding(e.Renaming); r != nil {
		r.Wordings.setRetracted(e.Renaming, false)
	}
}
