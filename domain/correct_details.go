package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// CorrectDetails mends typing mistakes in the details that hold on a day. A corrected number is freed.
func (p *Person) CorrectDetails(day civil.Date, to Details) error {
	var e DetailsCorrected
	if to.Number != p.state.Numbers.Current {
		e.Numbers = new(p.state.Numbers.replace(to.Number))
	}
	if old := p.state.Names.on(day); to.Name != old.Value {
		e.Name = &CorrectedName{NameChange: old.ID, Name: to.Name}
	}
	if to.Email != p.state.Email {
		e.Email = &to.Email
	}
	if old := p.state.Assignments.on(day); to.Assignment != old.Value {
		e.Assignment = &CorrectedAssignment{Transfer: old.ID, Assignment: to.Assignment}
	}
	if e == (DetailsCorrected{}) {
		return refuseUnchanged()
	}
	return p.record(e)
}

// DetailsCorrected holds the parts that were wrong, as they should have been.
type DetailsCorrected struct {
	Numbers    *Numbers             `json:"numbers,omitempty"`
	Name       *CorrectedName       `json:"name,omitempty"`
	Email      *string              `json:"email,omitempty"`
	Assignment *CorrectedAssignment `json:"assignment,omitempty"`
}

// CorrectedName mends the name of a name change or, without one, of the registration.
type CorrectedName struct {
	NameChange uuid.UUID `json:"name_change,omitzero"`
	Name
}

// CorrectedAssignment mends the assignment of a transfer or, without one, of the registration.
type CorrectedAssignment struct {
	Transfer uuid.UUID `json:"transfer,omitzero"`
	Assignment
}

func (DetailsCorrected) Type() string { return "DetailsCorrected" }

func (e DetailsCorrected) apply(s *state) {
	if e.Numbers != nil {
		s.Numbers = *e.Numbers
	}
	if e.Name != nil {
		s.Names.correct(e.Name.NameChange, e.Name.Name)
	}
	if e.Email != nil {
		s.Email = *e.Email
	}
	if e.Assignment != nil {
		s.Assignments.correct(e.Assignment.Transfer, e.Assignment.Assignment)
	}
}

func (e DetailsCorrected) touches() []item {
	var items []item
	if e.Numbers != nil {
		items = append(items, item{kind: numberItem})
	}
	if e.Name != nil {
		items = append(items, item{nameItem, e.Name.NameChange})
	}
	if e.Email != nil {
		items = append(items, item{kind: emailItem})
	}
	if e.Assignment != nil {
		items = append(items, item{transferItem, e.Assignment.Transfer})
	}
	return items
}

func (e DetailsCorrected) undo(p, before *Person) error { return p.record(e.Replaced(before)) }

// Replaced returns the values that the same parts had before the correction.
func (e DetailsCorrected) Replaced(before *Person) DetailsCorrected {
	var old DetailsCorrected
	if e.Numbers != nil {
		old.Numbers = new(before.Numbers())
	}
	if e.Name != nil {
		name, _ := before.NameChange(e.Name.NameChange)
		old.Name = &CorrectedName{NameChange: e.Name.NameChange, Name: name.Value}
	}
	if e.Email != nil {
		old.Email = new(before.state.Email)
	}
	if e.Assignment != nil {
		assignment, _ := before.Assignment(e.Assignment.Transfer)
		old.Assignment = &CorrectedAssignment{Transfer: e.Assignment.Transfer, Assignment: assignment.Value}
	}
	return old
}
