package domain

import (
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Name is a person's name. One part is enough.
type Name struct {
	Given  string `json:"given_name,omitempty"`
	Family string `json:"family_name,omitempty"`
}

// Full writes the name as on an envelope.
func (n Name) Full() string { return strings.TrimSpace(n.Given + " " + n.Family) }

// Names returns the person's names by date, beginning with the one they were registered under.
func (p *Person) Names() []Dated[Name] { return p.state.Names.live() }

// NameChange returns a name by its id, even if it is retracted. The nil id is the first name.
func (p *Person) NameChange(id uuid.UUID) (Dated[Name], bool) { return p.state.Names.lookUp(id) }

// ChangeName records a new name from a day. For a misspelt one, use [Person.CorrectDetails].
func (p *Person) ChangeName(to Name, on civil.Date) error {
	if err := p.state.Names.checkNew(on, to, "retract-name-change"); err != nil {
		return err
	}
	return p.record(NameChanged{NameChange: p.newItem(nameItem), Name: to, On: on})
}

// NameChanged gives the person a new name from a day.
type NameChanged struct {
	NameChange uuid.UUID `json:"name_change"`
	Name
	On civil.Date `json:"on,omitzero"`
}

func (NameChanged) Type() string              { return "NameChanged" }
func (e NameChanged) apply(s *state)          { s.Names.put(e.NameChange, e.On, e.Name) }
func (e NameChanged) touches() []item         { return []item{{nameItem, e.NameChange}} }
func (e NameChanged) undo(p, _ *Person) error { return p.RetractNameChange(e.NameChange) }

// RetractNameChange says that the name did not change after all.
func (p *Person) RetractNameChange(id uuid.UUID) error {
	if err := p.state.Names.checkRetract(id); err != nil {
		return err
	}
	return p.record(NameChangeRetracted{NameChange: id})
}

// NameChangeRetracted lets the name before it run on.
type NameChangeRetracted struct {
	NameChange uuid.UUID `json:"name_change"`
}

func (NameChangeRetracted) Type() string              { return "NameChangeRetracted" }
func (e NameChangeRetracted) apply(s *state)          { s.Names.setRetracted(e.NameChange, true) }
func (e NameChangeRetracted) touches() []item         { return []item{{nameItem, e.NameChange}} }
func (e NameChangeRetracted) undo(p, _ *Person) error { return p.ReinstateNameChange(e.NameChange) }

// ReinstateNameChange puts a retracted name back, unless another has taken its day.
func (p *Person) ReinstateNameChange(id uuid.UUID) error {
	if err := p.state.Names.checkReinstate(id, "retract-name-change"); err != nil {
		return err
	}
	return p.record(NameChangeReinstated{NameChange: id})
}

// NameChangeReinstated puts a name back as it was.
type NameChangeReinstated struct {
	NameChange uuid.UUID `json:"name_change"`
}

func (NameChangeReinstated) Type() string              { return "NameChangeReinstated" }
func (e NameChangeReinstated) apply(s *state)          { s.Names.setRetracted(e.NameChange, false) }
func (e NameChangeReinstated) touches() []item         { return []item{{nameItem, e.NameChange}} }
func (e NameChangeReinstated) undo(p, _ *Person) error { return p.RetractNameChange(e.NameChange) }
