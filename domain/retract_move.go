package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// RetractMove says that a residence never was. The one before it runs on.
func (p *Person) RetractMove(residence uuid.UUID) error {
	if p.state.Residences.live(residence) == nil {
		return refuseItem()
	}
	return p.rearrange("", MoveRetracted{Residence: residence})
}

// MoveRetracted takes a residence off the timeline, with its renamings.
type MoveRetracted struct {
	Residence uuid.UUID `json:"residence"`
}

func (MoveRetracted) Type() string              { return "MoveRetracted" }
func (MoveRetracted) Topic() Topic              { return correctionTopic }
func (e MoveRetracted) touches() []item         { return []item{{residenceItem, e.Residence}} }
func (e MoveRetracted) undo(p, _ *Person) error { return p.ReinstateMove(e.Residence) }

func (e MoveRetracted) apply(s *state) {
	if r := s.Residences.find(e.Residence); r != nil {
		r.Retracted = true
	}
}

// Undoing a move mends a mistake too, so it adds to the count.
func (e MoveRetracted) count(s *state, c Change) {
	if r := s.Residences.live(e.Residence); r != nil {
		s.Corrections.count(c, r.Wordings.on(civil.Date{}))
	}
}

// ReinstateMove puts a retracted residence back, unless another has taken its day.
func (p *Person) ReinstateMove(residence uuid.UUID) error {
	r := p.state.Residences.find(residence)
	if r == nil || !r.Retracted {
		return refuseItem()
	}
	if err := p.state.Residences.checkDayFree("", r.Since, "retract-move"); err != nil {
		return err
	}
	return p.rearrange("", MoveReinstated{Residence: residence})
}

// MoveReinstated puts a residence back as it was.
type MoveReinstated struct {
	Residence uuid.UUID `json:"residence"`
}

func (MoveReinstated) Type() string              { return "MoveReinstated" }
func (MoveReinstated) Topic() Topic              { return moveTopic }
func (e MoveReinstated) touches() []item         { return []item{{residenceItem, e.Residence}} }
func (e MoveReinstated) undo(p, _ *Person) error { return p.RetractMove(e.Residence) }

func (e MoveReinstated) apply(s *state) {
	if r := s.Residences.find(e.Residence); r != nil {
		r.Retracted = false
	}
}
