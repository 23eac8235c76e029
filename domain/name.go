package domain

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Amended changes in n what somebody changed between from and to, and nothing else.
func (n Name) Amended(from, to Name) Name { return amended(n, from, to) }

// Full writes the name as on an envelope.
func (n Name) Full() string { return strings.TrimSpace(n.Given + " " + n.Family) }

// Names returns the person's names by date, beginning with the one they were registered under.
func (p *Person) Names() []Dated[Name] { return p.state.Names.live() }

// NameChange returns a name by its id, even if it is retracted. The nil id is the first name.
func (p *Person) NameChange(id uuid.UUID) (Dated[Name], bool) { return p.state.Names.lookUp(id) }

// ChangeName records the parts in which a name differs from that of the day. For a misspelt one, use [Person.CorrectDetails].
func (p *Person) ChangeName(to Name, on civil.Date) error {
	changed, err := p.state.Names.changes(on, to, "retract-name-change")
	if err != nil {
		return err
	}
	return p.recordNamed(NameChanged{NameChange: p.newItem(nameItem), Name: to, On: on, Changed: changed})
}

// recordNamed refuses an event that would take the one part of a name that another change has left.
func (p *Person) recordNamed(e Event) error {
	trial := state{Names: slices.Clone(p.state.Names)}
	e.apply(&trial)
	for _, name := range trial.Names.live() {
		if name.Value == (Name{}) && p.state.Names.on(name.From) != (Name{}) {
			return Problem{Code: "name.none_left", Day: name.From}.refusal()
		}
	}
	return p.record(e)
}

// NameChanged changes parts of the person's name from a day.
type NameChanged struct {
	NameChange uuid.UUID  `json:"name_change"`
	Name                  // the whole of it on that day, as known when it was recorded
	On         civil.Date `json:"on,omitzero"`
	Changed    FactSet    `json:"changed,omitzero"` // absent in the first schema, which sets the whole name
}

func (NameChanged) Type() string              { return "NameChanged" }
func (NameChanged) Topic() Topic              { return nameTopic }
func (e NameChanged) named() Name             { return e.Name }
func (e NameChanged) touches() []item         { return []item{{nameItem, e.NameChange}} }
func (e NameChanged) undo(p, _ *Person) error { return p.RetractNameChange(e.NameChange) }

func (e NameChanged) apply(s *state) {
	s.Names.change(Dated[Name]{e.NameChange, e.On, e.Name, e.Changed})
}

// RetractNameChange says that the name did not change after all.
func (p *Person) RetractNameChange(id uuid.UUID) error {
	if err := p.state.Names.checkRetract(id); err != nil {
		return err
	}
	return p.recordNamed(NameChangeRetracted{NameChange: id})
}

// NameChangeRetracted lets the name before it run on.
type NameChangeRetracted struct {
	NameChange uuid.UUID `json:"name_change"`
}

func (NameChangeRetracted) Type() string              { return "NameChangeRetracted" }
func (NameChangeRetracted) Topic() Topic              { return nameTopic }
func (e NameChangeRetracted) apply(s *state)          { s.Names.setRetracted(e.NameChange, true) }
func (e NameChangeRetracted) touches() []item         { return []item{{nameItem, e.NameChange}} }
func (e NameChangeRetracted) undo(p, _ *Person) error { return p.ReinstateNameChange(e.NameChange) }

// ReinstateNameChange puts a retracted name back, unless another changes the same part on its day.
func (p *Person) ReinstateNameChange(id uuid.UUID) error {
	if err := p.state.Names.checkReinstate(id, "retract-name-change"); err != nil {
		return err
	}
	return p.recordNamed(NameChangeReinstated{NameChange: id})
}

// NameChangeReinstated puts a name back as it was.
type NameChangeReinstated struct {
	NameChange uuid.UUID `json:"name_change"`
}

func (NameChangeReinstated) Type() string              { return "NameChangeReinstated" }
func (NameChangeReinstated) Topic() Topic              { return nameTopic }
func (e NameChangeReinstated) apply(s *state)          { s.Names.setRetracted(e.NameChange, false) }
func (e NameChangeReinstated) touches() []item         { return []item{{nameItem, e.NameChange}} }
func (e NameChangeReinstated) undo(p, _ *Person) error { return p.RetractNameChange(e.NameChange) }
