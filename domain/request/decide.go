package request

import (
	"time"

	"github.com/google/uuid"

	"domicile/domain"
)

// Decider is whoever closes a request.
type Decider struct {
	Account uuid.UUID
	Person  uuid.UUID // whose record is the account's own, or nil
}

// Owns reports whether they made the request, or it is about them.
func (d Decider) Owns(s State) bool { return d.Account == s.By || d.Person == s.Person }

// Decision is what the ways to close a request have in common.
type Decision struct {
	By     uuid.UUID `json:"by,omitzero"`
	At     time.Time `json:"at"`
	Answer string    `json:"answer,omitempty"`
}

func (d Decision) close(s *State, status Status) {
	s.Status, s.DecidedBy, s.DecidedAt, s.Answer = status, d.By, d.At, d.Answer
}

// CheckDecider says whether someone may approve or decline the request.
func (r *Request) CheckDecider(by Decider) error {
	if obstacle := r.state.Obstacle(by); obstacle != nil {
		return obstacle
	}
	return nil
}

// Obstacle says why someone may not approve or decline the request, or is nil.
func (s State) Obstacle(by Decider) domain.Refusal {
	switch {
	case s.Status != StatusOpen:
		return s.refuseClosed()
	case by.Owns(s):
		return domain.Refusal{{Code: "request.own"}}
	default:
		return nil
	}
}

func (s State) refuseClosed() domain.Refusal {
	return domain.Refusal{{Code: "request." + string(s.Status)}}
}

// Approve records that the granted change is made. Save the person with it, in one transaction.
func (r *Request) Approve(granted Wish, answer string, by Decider, now time.Time) error {
	if err := r.CheckDecider(by); err != nil {
		return err
	}
	r.applyChange(Approved{Decision{by.Account, now, answer}, granted})
	return nil
}

// Approved is the cause of the person's event that follows it in the log.
type Approved struct {
	Decision
	Granted Wish `json:"granted"`
}

func (Approved) Type() string { return "RequestApproved" }

func (e Approved) apply(s *State) {
	e.close(s, StatusApproved)
	s.Granted = e.Granted
}

// CloseAsDone says that the office had recorded the change already. h is the history of the request's person.
func (r *Request) CloseAsDone(h domain.History, answer string, by Decider, now time.Time) error {
	if err := r.CheckDecider(by); err != nil {
		return err
	}
	if !r.state.MayBeDone(h) {
		return refuse("", "request.not_done")
	}
	e := ClosedAsDone{Decision: Decision{by.Account, now, answer}}
	if found, ok := r.state.Fulfilled(h.Person()); ok {
		e.Granted = found
	}
	r.applyChange(e)
	return nil
}

// ClosedAsDone approves a request, and leaves the record as it is.
type ClosedAsDone struct {
	Decision
	Granted Wish `json:"granted,omitzero"` // absent if the record has the wish in other words
}

func (ClosedAsDone) Type() string { return "RequestClosedAsDone" }

func (e ClosedAsDone) apply(s *State) {
	e.close(s, StatusApproved)
	s.Granted, s.AlreadyDone = e.Granted, true
}

// Decline needs a reason, because the employee must know what to do next.
func (r *Request) Decline(reason string, by Decider, now time.Time) error {
	if err := r.CheckDecider(by); err != nil {
		return err
	}
	if reason == "" {
		return refuse("reason", "request.reason_missing")
	}
	r.applyChange(Declined{Decision{by.Account, now, reason}})
	return nil
}

// Declined leaves the record as it is.
type Declined struct{ Decision }

func (Declined) Type() string     { return "RequestDeclined" }
func (e Declined) apply(s *State) { e.close(s, StatusDeclined) }

// Withdraw is for the request's owner, which the caller has checked.
func (r *Request) Withdraw(by Decider, now time.Time) error {
	if r.state.Status != StatusOpen {
		return r.state.refuseClosed()
	}
	r.applyChange(Withdrawn{Decision{By: by.Account, At: now}})
	return nil
}

// Withdrawn says that the employee no longer wants the change.
type Withdrawn struct{ Decision }

func (Withdrawn) Type() string     { return "RequestWithdrawn" }
func (e Withdrawn) apply(s *State) { e.close(s, StatusWithdrawn) }
