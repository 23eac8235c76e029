package domain

import (
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Move records a real change of residence, on any day. For a typing mistake, use [Person.CorrectAddress].
// It follows a residence that has no known first day; see [Person.MoveBeforeFirst].
func (p *Person) Move(to Address, on civil.Date) error {
	// A move before one that precedes the undated residence precedes it too, even if that one is retracted later.
	timeline := p.Timeline()
	undated := timeline.undated()
	beforeFirst := undated > 0 && on.Before(timeline[undated-1].Since)
	return p.move(PersonMoved{Residence: p.newItem(residenceItem), Address: to, On: on, BeforeFirst: beforeFirst})
}

// MoveBeforeFirst records a move that came before the earliest residence, even if that has no known first day.
func (p *Person) MoveBeforeFirst(to Address, on civil.Date) error {
	undated := p.state.Residences.startingOn(civil.Date{})
	if undated != nil && !on.Before(undated.KnownOn) {
		return Problem{Field: "on", Code: "move.not_before_first", Day: undated.KnownOn}.refusal()
	}
	timeline := p.Timeline()
	if next := timeline.undated() + 1; next < len(timeline) && timeline[next].Since.Before(on) {
		return Problem{Field: "on", Code: "move.not_before_first", Day: timeline[next].Since}.refusal()
	}
	return p.move(PersonMoved{Residence: p.newItem(residenceItem), Address: to, On: on, BeforeFirst: true})
}

// AddFirstAddress gives an address with no known first day to a person who has none.
func (p *Person) AddFirstAddress(address Address, today civil.Date) error {
	if len(p.Timeline()) > 0 {
		return refuse("on", "date.missing")
	}
	return p.record(PersonMoved{Residence: p.newItem(residenceItem), Address: address, KnownOn: today})
}

func (p *Person) move(e PersonMoved) error {
	if err := p.state.Residences.checkDayFree("on", e.On, "correct-address"); err != nil {
		return err
	}
	if r, ok := p.Timeline().On(e.On); ok && r.WordingOn(e.On).Address == e.Address {
		return Problem{Field: "street", Code: "move.same_address", Day: e.On, Offer: Offer{"correct-move-date", r.ID}}.refusal()
	}
	return p.rearrange("on", e)
}

// rearrange records a change to the order of residences, unless it would
// squeeze out the one with no known first day between two consecutive days.
func (p *Person) rearrange(field string, e Event) error {
	trial := state{Residences: slices.Clone(p.state.Residences)}
	e.apply(&trial)
	if undated := trial.Residences.startingOn(civil.Date{}); undated != nil && trial.Residences.timeline().undated() < 0 {
		return Problem{Field: field, Code: "move.first_taken", Offer: Offer{"correct-move-date", undated.ID}}.refusal()
	}
	return p.record(e)
}

// PersonMoved opens a residence.
type PersonMoved struct {
	Residence   uuid.UUID  `json:"residence"`
	Address     Address    `json:"address"`
	On          civil.Date `json:"on,omitzero"`
	KnownOn     civil.Date `json:"known_on,omitzero"` // without On: a day on which the address held
	BeforeFirst bool       `json:"before_first,omitzero"`
}

func (PersonMoved) Type() string                      { return "PersonMoved" }
func (PersonMoved) Topic() Topic                      { return moveTopic }
func (e PersonMoved) addressed() (uuid.UUID, Address) { return e.Residence, e.Address }
func (e PersonMoved) instead() Offer                  { return Offer{"retract-move", e.Residence} }
func (e PersonMoved) touches() []item                 { return []item{{residenceItem, e.Residence}} }
func (e PersonMoved) undo(p, _ *Person) error         { return p.RetractMove(e.Residence) }

func (e PersonMoved) apply(s *state) {
	s.Residences.open(residence{ID: e.Residence, Since: e.On, KnownOn: e.KnownOn, BeforeFirst: e.BeforeFirst}, e.Address)
}
