package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Amended changes in a what somebody changed between from and to, and nothing else.
func (a Assignment) Amended(from, to Assignment) Assignment { return amended(a, from, to) }

// Assignments returns the person's assignments by date, beginning with the one they were registered with.
func (p *Person) Assignments() []Dated[Assignment] { return p.state.Assignments.live() }

// Assignment returns an assignment by the id of its transfer, even if that is retracted.
// The nil id is the first assignment.
func (p *Person) Assignment(transfer uuid.UUID) (Dated[Assignment], bool) {
	return p.state.Assignments.lookUp(transfer)
}

// Transfer records the parts in which an assignment differs from that of the day. For a mistyped one, use [Person.CorrectDetails].
func (p *Person) Transfer(to Assignment, on civil.Date) error {
	changed, err := p.state.Assignments.changes(on, to, "retract-transfer")
	if err != nil {
		return err
	}
	return p.record(PersonTransferred{Transfer: p.newItem(transferItem), Assignment: to, On: on, Changed: changed})
}

// PersonTransferred changes parts of the person's assignment from a day.
type PersonTransferred struct {
	Transfer   uuid.UUID  `json:"transfer"`
	Assignment            // the whole of it on that day, as known when it was recorded
	On         civil.Date `json:"on,omitzero"`
	Changed    FactSet    `json:"changed,omitzero"` // absent in the first schema, which sets department and payroll group
}

func (PersonTransferred) Type() string              { return "PersonTransferred" }
func (PersonTransferred) Topic() Topic              { return transferTopic }
func (e PersonTransferred) touches() []item         { return []item{{transferItem, e.Transfer}} }
func (e PersonTransferred) undo(p, _ *Person) error { return p.RetractTransfer(e.Transfer) }

func (e PersonTransferred) apply(s *state) {
	s.Assignments.change(Dated[Assignment]{e.Transfer, e.On, e.Assignment, e.Changed})
}

// RetractTransfer says that the transfer did not happen.
func (p *Person) RetractTransfer(id uuid.UUID) error {
	if err := p.state.Assignments.checkRetract(id); err != nil {
		return err
	}
	return p.record(TransferRetracted{Transfer: id})
}

// TransferRetracted lets the assignment before it run on.
type TransferRetracted struct {
	Transfer uuid.UUID `json:"transfer"`
}

func (TransferRetracted) Type() string              { return "TransferRetracted" }
func (TransferRetracted) Topic() Topic              { return transferTopic }
func (e TransferRetracted) apply(s *state)          { s.Assignments.setRetracted(e.Transfer, true) }
func (e TransferRetracted) touches() []item         { return []item{{transferItem, e.Transfer}} }
func (e TransferRetracted) undo(p, _ *Person) error { return p.ReinstateTransfer(e.Transfer) }

// ReinstateTransfer puts a retracted transfer back, unless another changes the same part on its day.
func (p *Person) ReinstateTransfer(id uuid.UUID) error {
	if err := p.state.Assignments.checkReinstate(id, "retract-transfer"); err != nil {
		return err
	}
	return p.record(TransferReinstated{Transfer: id})
}

// TransferReinstated puts a transfer back as it was.
type TransferReinstated struct {
	Transfer uuid.UUID `json:"transfer"`
}

func (TransferReinstated) Type() string              { return "TransferReinstated" }
func (TransferReinstated) Topic() Topic              { return transferTopic }
func (e TransferReinstated) apply(s *state)          { s.Assignments.setRetracted(e.Transfer, false) }
func (e TransferReinstated) touches() []item         { return []item{{transferItem, e.Transfer}} }
func (e TransferReinstated) undo(p, _ *Person) error { return p.RetractTransfer(e.Transfer) }
