package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// ResumeEmployment records a rehire: the same person, in a new employment.
func (p *Person) ResumeEmployment(on civil.Date) error {
	if all := p.Employments(); len(all) > 0 && all[len(all)-1].LeftOn.IsZero() {
		return Problem{Code: "employment.not_ended", Offer: Offer{Command: "end-employment"}}.refusal()
	}
	e := Employment{ID: p.newItem(employmentItem), HiredOn: on}
	if err := p.state.Employments.checkFits("on", e); err != nil {
		return err
	}
	return p.record(EmploymentResumed{Employment: e.ID, On: on})
}

// EmploymentResumed opens a further employment.
type EmploymentResumed struct {
	Employment uuid.UUID  `json:"employment"`
	On         civil.Date `json:"on,omitzero"`
}

func (EmploymentResumed) Type() string              { return "EmploymentResumed" }
func (EmploymentResumed) Topic() Topic              { return employmentTopic }
func (e EmploymentResumed) apply(s *state)          { s.Employments.open(e.Employment, e.On) }
func (e EmploymentResumed) touches() []item         { return []item{{employmentItem, e.Employment}} }
func (e EmploymentResumed) undo(p, _ *Person) error { return p.RetractEmployment(e.Employment) }

// RetractEmployment says that an employment never was. A person keeps at least one.
func (p *Person) RetractEmployment(id uuid.UUID) error {
	if _, err := p.state.Employments.get(id); err != nil {
		return err
	}
	if len(p.Employments()) == 1 {
		return Problem{Code: "employment.only", Offer: Offer{Command: "retract-registration"}}.refusal()
	}
	return p.record(EmploymentRetracted{Employment: id})
}

// EmploymentRetracted removes an employment.
type EmploymentRetracted struct {
	Employment uuid.UUID `json:"employment"`
}

func (EmploymentRetracted) Type() string              { return "EmploymentRetracted" }
func (EmploymentRetracted) Topic() Topic              { return employmentTopic }
func (e EmploymentRetracted) touches() []item         { return []item{{employmentItem, e.Employment}} }
func (e EmploymentRetracted) undo(p, _ *Person) error { return p.ReinstateEmployment(e.Employment) }

func (e EmploymentRetracted) apply(s *state) {
	s.Employments.change(e.Employment, func(job *employment) { job.Retracted = true })
}

// ReinstateEmployment puts a retracted employment back, unless another has taken any of its days.
func (p *Person) ReinstateEmployment(id uuid.UUID) error {
	e := p.state.Employments.find(id)
	if e == nil || !e.Retracted {
		return refuseItem()
	}
	if err := p.state.Employments.checkFits("", e.Employment); err != nil {
		return err
	}
	return p.record(EmploymentReinstated{Employment: id})
}

// EmploymentReinstated puts an employment back as it was.
type EmploymentReinstated struct {
	Employment uuid.UUID `json:"employment"`
}

func (EmploymentReinstated) Type() string              { return "EmploymentReinstated" }
func (EmploymentReinstated) Topic() Topic              { return employmentTopic }
func (e EmploymentReinstated) touches() []item         { return []item{{employmentItem, e.Employment}} }
func (e EmploymentReinstated) undo(p, _ *Person) error { return p.RetractEmployment(e.Employment) }

func (e EmploymentReinstated) apply(s *state) {
	s.Employments.change(e.Employment, func(job *employment) { job.Retracted = false })
}
