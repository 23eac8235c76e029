package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// CorrectDetails mends typing mistakes in the details that hold on a day, each for all the time that it held.
// A corrected number is freed.
func (p *Person) CorrectDetails(day civil.Date, to Details) error {
	var e DetailsCorrected
	if to.Number != p.state.Numbers.Current {
		e.Numbers = new(p.state.Numbers.replace(to.Number))
	}
	if c, wrong := p.state.Names.correct(day, to.Name); wrong {
		e.Name = correctedName(c)
	}
	if to.Email != p.state.Email {
		e.Email = &to.Email
	}
	if c, wrong := p.state.Assignments.correct(day, to.Assignment); wrong {
		e.Assignment = correctedAssignment(c)
	}
	if wrong := differing(p.state.Particulars, to.Particulars); wrong != 0 {
		e.Particulars = changedParticulars(wrong, to.Particulars)
	}
	e.Custom = to.Custom.Since(p.state.Custom)
	if e == (DetailsCorrected{}) {
		return refuseUnchanged()
	}
	return p.recordNamed(e)
}

// DetailsCorrected holds the parts that were wrong, as they should have been.
type DetailsCorrected struct {
	Numbers     *Numbers             `json:"numbers,omitempty"`
	Name        *CorrectedName       `json:"name,omitempty"`
	Email       *string              `json:"email,omitempty"`
	Assignment  *CorrectedAssignment `json:"assignment,omitempty"`
	Particulars *ChangedParticulars  `json:"particulars,omitempty"`
	Custom      CustomValues         `json:"custom,omitzero"`
}

// CorrectedName is the whole name from a name change on or, without one, from the registration.
type CorrectedName struct {
	NameChange uuid.UUID `json:"name_change,omitzero"`
	Name
	Mended *[]Mend `json:"mended,omitempty"` // absent in the first schema, which replaces that name alone
}

// CorrectedAssignment is the whole assignment from a transfer on or, without one, from the registration.
type CorrectedAssignment struct {
	Transfer uuid.UUID `json:"transfer,omitzero"`
	Assignment
	Mended *[]Mend `json:"mended,omitempty"` // absent in the first schema, which replaces that assignment alone
}

func correctedName(c correction[Name]) *CorrectedName {
	return &CorrectedName{c.item, c.value, c.mends}
}

func (c *CorrectedName) correction() correction[Name] {
	return correction[Name]{c.NameChange, c.Name, c.Mended}
}

func correctedAssignment(c correction[Assignment]) *CorrectedAssignment {
	return &CorrectedAssignment{c.item, c.value, c.mends}
}

func (c *CorrectedAssignment) correction() correction[Assignment] {
	return correction[Assignment]{c.Transfer, c.Assignment, c.Mended}
}

func (DetailsCorrected) Type() string   { return "DetailsCorrected" }
func (DetailsCorrected) Topic() Topic   { return detailsTopic }
func (DetailsCorrected) instead() Offer { return Offer{Command: "correct-details"} }

func (e DetailsCorrected) apply(s *state) {
	if e.Numbers != nil {
		s.Numbers = *e.Numbers
	}
	if e.Name != nil {
		e.Name.correction().applyTo(s.Names)
	}
	if e.Email != nil {
		s.Email = *e.Email
	}
	if e.Assignment != nil {
		e.Assignment.correction().applyTo(s.Assignments)
	}
	if e.Particulars != nil {
		s.Particulars = e.Particulars.Over(s.Particulars)
	}
	s.Custom = e.Custom.over(s.Custom)
}

func (e DetailsCorrected) touches() []item {
	var items []item
	if e.Numbers != nil {
		items = append(items, item{kind: numberItem})
	}
	if e.Name != nil {
		for _, id := range e.Name.correction().items() {
			items = append(items, item{nameItem, id})
		}
	}
	if e.Email != nil {
		items = append(items, item{kind: emailItem})
	}
	if e.Assignment != nil {
		for _, id := range e.Assignment.correction().items() {
			items = append(items, item{transferItem, id})
		}
	}
	if e.Particulars != nil {
		items = append(items, e.Particulars.touches()...)
	}
	return append(items, e.Custom.touches()...)
}

func (e DetailsCorrected) undo(p, before *Person) error { return p.recordNamed(e.reversed(p, before)) }

// Replaced returns the values that the same parts had before the correction.
func (e DetailsCorrected) Replaced(before *Person) DetailsCorrected {
	return e.reversed(before, before)
}

func (e DetailsCorrected) reversed(p, before *Person) DetailsCorrected {
	var back DetailsCorrected
	if e.Numbers != nil {
		back.Numbers = new(before.Numbers())
	}
	if e.Name != nil {
		back.Name = correctedName(e.Name.correction().reversed(p.state.Names, before.state.Names))
	}
	if e.Email != nil {
		back.Email = new(before.state.Email)
	}
	if e.Assignment != nil {
		back.Assignment = correctedAssignment(e.Assignment.correction().reversed(p.state.Assignments, before.state.Assignments))
	}
	if e.Particulars != nil {
		back.Particulars = changedParticulars(e.Particulars.Changed, before.state.Particulars)
	}
	back.Custom = e.Custom.In(before.state.Custom)
	return back
}

func (e DetailsCorrected) named() Name { return e.Details().Name }

// Details returns the corrected values. The other facts are empty.
func (e DetailsCorrected) Details() (d Details) {
	if e.Numbers != nil {
		d.Number = e.Numbers.Current
	}
	if e.Name != nil {
		d.Name = e.Name.Name
	}
	if e.Email != nil {
		d.Email = *e.Email
	}
	if e.Assignment != nil {
		d.Assignment = e.Assignment.Assignment
	}
	if e.Particulars != nil {
		d.Particulars = e.Particulars.Particulars
	}
	d.Custom = e.Custom
	return d
}
