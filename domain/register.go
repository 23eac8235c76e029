package domain

import (
	"cloud.google.com/go/civil"
	"github.com/google/uuid"
)

// Registration is what is known about a person when they are entered. Zero dates are unknown.
type Registration struct {
	Details
	HiredOn civil.Date
	Address Address // zero without one
	Since   civil.Date
}

// Register enters a new person, with or without an address.
func (p *Person) Register(r Registration, today civil.Date) error {
	if p.version > 0 {
		return refuse("", "person.registered")
	}
	e := PersonRegistered{
		Number: r.Number, Name: r.Name, Email: r.Email, Assignment: r.Assignment, Particulars: r.Particulars, Custom: r.Custom,
		Employment: p.newItem(employmentItem), HiredOn: r.HiredOn,
	}
	if r.Address != (Address{}) {
		e.Residence, e.Address, e.Since = p.newItem(residenceItem), r.Address, r.Since
		if r.Since.IsZero() {
			e.KnownOn = today
		}
	}
	p.applyChange(e)
	return nil
}

// PersonRegistered begins every person's history.
type PersonRegistered struct {
	Number string `json:"number"`
	Name
	Email string `json:"email,omitempty"`
	Assignment
	Particulars
	Custom     CustomValues `json:"custom,omitzero"`
	Employment uuid.UUID    `json:"employment"`
	HiredOn    civil.Date   `json:"hired_on,omitzero"`
	Residence  uuid.UUID    `json:"residence,omitzero"`
	Address    Address      `json:"address,omitzero"`
	Since      civil.Date   `json:"since,omitzero"`
	KnownOn    civil.Date   `json:"known_on,omitzero"` // without Since: a day on which the address held
}

func (PersonRegistered) Type() string                      { return "PersonRegistered" }
func (PersonRegistered) Topic() Topic                      { return registrationTopic }
func (e PersonRegistered) named() Name                     { return e.Name }
func (e PersonRegistered) addressed() (uuid.UUID, Address) { return e.Residence, e.Address }
func (PersonRegistered) instead() Offer                    { return Offer{Command: "retract-registration"} }
func (PersonRegistered) touches() []item                   { return []item{{kind: registrationItem}} }
func (PersonRegistered) undo(p, _ *Person) error           { return p.RetractRegistration() }

func (e PersonRegistered) apply(s *state) {
	s.Registered = true
	s.Numbers = Numbers{Current: e.Number}
	s.Email, s.Particulars, s.Custom = e.Email, e.Particulars, e.Custom
	s.Names.start(uuid.Nil, e.Name)
	s.Assignments.start(uuid.Nil, e.Assignment)
	s.Employments.open(e.Employment, e.HiredOn)
	if e.Residence != uuid.Nil {
		s.Residences.open(residence{ID: e.Residence, Since: e.Since, KnownOn: e.KnownOn}, e.Address)
	}
}

// Details returns the facts that the person was entered with.
func (e PersonRegistered) Details() Details {
	return Details{e.Number, e.Name, e.Email, e.Assignment, e.Particulars, e.Custom}
}

// RetractRegistration takes a person who was entered by mistake off every list, and frees their numbers.
// For someone who has left, use [Person.EndEmployment].
func (p *Person) RetractRegistration() error { return p.record(RegistrationRetracted{}) }

// RegistrationRetracted says that the person should never have been entered.
type RegistrationRetracted struct{}

func (RegistrationRetracted) Type() string            { return "RegistrationRetracted" }
func (RegistrationRetracted) Topic() Topic            { return registrationTopic }
func (RegistrationRetracted) apply(s *state)          { s.Retracted = true }
func (RegistrationRetracted) touches() []item         { return []item{{kind: registrationItem}} }
func (RegistrationRetracted) undo(p, _ *Person) error { return p.ReinstateRegistration() }

// ReinstateRegistration brings a retracted person back as they were.
func (p *Person) ReinstateRegistration() error {
	if !p.state.Retracted {
		return refuseUnchanged()
	}
	p.applyChange(RegistrationReinstated{})
	return nil
}

// RegistrationReinstated says that retracting the registration was the mistake.
type RegistrationReinstated struct{}

func (RegistrationReinstated) Type() string            { return "RegistrationReinstated" }
func (RegistrationReinstated) Topic() Topic            { return registrationTopic }
func (RegistrationReinstated) apply(s *state)          { s.Retracted = false }
func (RegistrationReinstated) touches() []item         { return []item{{kind: registrationItem}} }
func (RegistrationReinstated) undo(p, _ *Person) error { return p.RetractRegistration() }
