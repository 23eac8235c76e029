package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// CorrectMoveDate says that a residence began on another day, or supplies a day that was unknown.
// The timeline sorts itself anew.
func (p *Person) CorrectMoveDate(residence uuid.UUID, on civil.Date) error {
	r := p.state.Residences.live(residence)
	if r == nil {
		return refuseItem()
	}
	if r.Since == on {
		return refuseUnchanged()
	}
	if err := p.state.Residences.checkDayFree("on", on, "retract-move"); err != nil {
		return err
	}
	return p.rearrange("on", MoveDateCorrected{Residence: residence, On: on})
}

// MoveDateCorrected replaces a residence's first day.
type MoveDateCorrected struct {
	Residence uuid.UUID  `json:"residence"`
	On        civil.Date `json:"on,omitzero"` // absent when the day is unknown again
}

func (MoveDateCorrected) Type() string      { return "MoveDateCorrected" }
func (MoveDateCorrected) Topic() Topic      { return correctionTopic }
func (e MoveDateCorrected) instead() Offer  { return Offer{"correct-move-date", e.Residence} }
func (e MoveDateCorrected) touches() []item { return []item{{residenceItem, e.Residence}} }

func (e MoveDateCorrected) apply(s *state) {
	if r := s.Residences.find(e.Residence); r != nil {
		r.Since = e.On
	}
}

func (e MoveDateCorrected) undo(p, before *Person) error {
	old := before.state.Residences.find(e.Residence)
	if old == nil {
		return refuseItem()
	}
	return p.CorrectMoveDate(e.Residence, old.Since)
}

// Supplying an unknown day is no correction, and nor is undoing that.
func (e MoveDateCorrected) count(s *state, c Change) {
	if r := s.Residences.live(e.Residence); r != nil && !r.Since.IsZero() && !e.On.IsZero() {
		s.Corrections.note(c, r.Wordings.on(civil.Date{}))
	}
}
