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

// Decision is what the three ways to close a request have in common.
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
	case s.Status != Open:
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
	r.applyChange(RequestApproved{Decision{by.Account, now, answer}, granted})
	return nil
}

// RequestApproved is the cause of the person's event that follows it in the log.
type RequestApproved struct {
	Decision
	Granted Wish `json:"granted"`
}

func (RequestApproved) Type() string { return "RequestApproved" }

func (e RequestApproved) apply(s *State) {
	e.close(s, Approved)
	s.Granted = e.Granted
}

// Decline needs a reason, because the employee must know what to do next.
func (r *Request) Decline(reason string, by Decider, now time.Time) error {
	if err := r.CheckDecider(by); err != nil {
		return err
	}
	if reason == "" {
		return refuse("reason", "request.reason_missing")
	}
	r.applyChange(RequestDeclined{Decision{by.Account, now, reason}})
	return nil
}

// RequestDeclined leaves the record as it is.
type RequestDeclined struct{ Decision }

func (RequestDeclined) Type() string     { return "RequestDeclined" }
func (e RequestDeclined) apply(s *State) { e.close(s, Declined) }

// Withdraw is for the request's owner, which the caller has checked.
func (r *Request) Withdraw(by Decider, now time.Time) error {
	if r.state.Status != Open {
		return r.state.refuseClosed()
	}
	r.applyChange(RequestWithdrawn{Decision{By: by.Account, At: now}})
	return nil
}

// RequestWithdrawn says that the employee no longer wants the change.
type RequestWithdrawn struct{ Decision }

func (RequestWithdrawn) Type() string     { return "RequestWithdrawn" }
func (e RequestWithdrawn) apply(s *State) { e.close(s, Withdrawn) }
