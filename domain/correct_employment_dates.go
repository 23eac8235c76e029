package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// CorrectEmploymentDates mends an employment's first or last day. Whether it has ended at all
// is not a matter of dates: see [Person.EndEmployment] and [Person.RetractEmploymentEnd].
func (p *Person) CorrectEmploymentDates(to Employment) error {
	old, err := p.state.Employments.get(to.ID)
	switch {
	case err != nil:
		return err
	case to == old:
		return refuseUnchanged()
	case old.LeftOn.IsZero() && !to.LeftOn.IsZero():
		return Problem{Field: "left_on", Code: "employment.not_ended", Offer: Offer{Command: "end-employment"}}.refusal()
	case !old.LeftOn.IsZero() && to.LeftOn.IsZero():
		return Problem{Field: "left_on", Code: "employment.end_missing", Offer: Offer{"retract-employment-end", to.ID}}.refusal()
	}
	field := "hired_on"
	if to.HiredOn == old.HiredOn {
		field = "left_on"
	}
	if err := p.state.Employments.checkFits(field, to); err != nil {
		return err
	}
	return p.record(EmploymentDatesCorrected{Employment: to.ID, HiredOn: to.HiredOn, LeftOn: to.LeftOn})
}

// EmploymentDatesCorrected replaces both dates of an employment.
type EmploymentDatesCorrected struct {
	Employment uuid.UUID  `json:"employment"`
	HiredOn    civil.Date `json:"hired_on,omitzero"`
	LeftOn     civil.Date `json:"left_on,omitzero"`
}

func (EmploymentDatesCorrected) Type() string      { return "EmploymentDatesCorrected" }
func (EmploymentDatesCorrected) Topic() Topic      { return employmentTopic }
func (e EmploymentDatesCorrected) touches() []item { return []item{{employmentItem, e.Employment}} }

func (e EmploymentDatesCorrected) apply(s *state) {
	s.Employments.change(e.Employment, func(job *employment) { job.HiredOn, job.LeftOn = e.HiredOn, e.LeftOn })
}

func (e EmploymentDatesCorrected) undo(p, before *Person) error {
	old, _ := before.Employment(e.Employment)
	return p.CorrectEmploymentDates(old)
}
