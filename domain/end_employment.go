package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// EndEmployment gives the latest employment its last day. A leaver stays in the register, and can still move.
func (p *Person) EndEmployment(on civil.Date) error {
	all := p.Employments()
	if len(all) == 0 {
		return refuseItem()
	}
	return p.endEmployment(all[len(all)-1].ID, on)
}

func (p *Person) endEmployment(id uuid.UUID, on civil.Date) error {
	e, err := p.state.Employments.get(id)
	if err != nil {
		return err
	}
	if !e.LeftOn.IsZero() {
		return Problem{Code: "employment.ended", Day: e.LeftOn, Offer: Offer{"correct-employment-dates", id}}.refusal()
	}
	e.LeftOn = on
	if err := p.state.Employments.checkFits("on", e); err != nil {
		return err
	}
	return p.record(EmploymentEnded{Employment: id, On: on})
}

// EmploymentEnded names an employment's last day.
type EmploymentEnded struct {
	Employment uuid.UUID  `json:"employment"`
	On         civil.Date `json:"on,omitzero"`
}

func (EmploymentEnded) Type() string              { return "EmploymentEnded" }
func (EmploymentEnded) Topic() Topic              { return employmentTopic }
func (e EmploymentEnded) touches() []item         { return []item{{employmentItem, e.Employment}} }
func (e EmploymentEnded) undo(p, _ *Person) error { return p.RetractEmploymentEnd(e.Employment) }

func (e EmploymentEnded) apply(s *state) {
	s.Employments.change(e.Employment, func(job *employment) { job.LeftOn = e.On })
}

// RetractEmploymentEnd says that the person stayed after all. For a rehire, use [Person.ResumeEmployment].
func (p *Person) RetractEmploymentEnd(id uuid.UUID) error {
	e, err := p.state.Employments.get(id)
	if err != nil {
		return err
	}
	if e.LeftOn.IsZero() {
		return refuseUnchanged()
	}
	e.LeftOn = civil.Date{}
	if err := p.state.Employments.checkFits("", e); err != nil {
		return err
	}
	return p.record(EmploymentEndRetracted{Employment: id})
}

// EmploymentEndRetracted lets an employment run on.
type EmploymentEndRetracted struct {
	Employment uuid.UUID `json:"employment"`
}

func (EmploymentEndRetracted) Type() string      { return "EmploymentEndRetracted" }
func (EmploymentEndRetracted) Topic() Topic      { return employmentTopic }
func (e EmploymentEndRetracted) touches() []item { return []item{{employmentItem, e.Employment}} }

func (e EmploymentEndRetracted) apply(s *state) {
	s.Employments.change(e.Employment, func(job *employment) { job.LeftOn = civil.Date{} })
}

func (e EmploymentEndRetracted) undo(p, before *Person) error {
	old, _ := before.Employment(e.Employment)
	return p.endEmployment(e.Employment, old.LeftOn)
}
