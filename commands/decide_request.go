package commands

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/request"
)

// RequestTarget names a request. It carries no version, because only an open request can change.
type RequestTarget struct {
	Request uuid.UUID `json:"-"`
	Options
}

func (t RequestTarget) subject() uuid.UUID { return t.Request }

func (t RequestTarget) load(ctx context.Context, d *deed) (*request.Request, request.Decider, error) {
	r, err := d.store.Request(ctx, t.Request)
	if err != nil {
		return nil, request.Decider{}, err
	}
	d.set.Requests = append(d.set.Requests, r)
	by, err := d.decider(ctx)
	return r, by, err
}

// ApproveRequest sends the ordinary command and closes the request, both or neither.
type ApproveRequest struct {
	RequestTarget
	// Version is the person's, as the approver saw them.
	Version int `json:"version"`
	// Address and On amend the request. What is left out stays as it was asked for:
	// a correction then changes only the parts that the employee changed.
	Address *Address `json:"address,omitempty"`
	On      *string  `json:"on,omitempty"`
}

func (ApproveRequest) Name() string { return "approve" }

func (c ApproveRequest) decide(ctx context.Context, d *deed) error {
	r, by, err := c.load(ctx, d)
	if err == nil {
		err = r.CheckDecider(by)
	}
	if err != nil {
		return err
	}
	present, err := d.store.Person(ctx, r.State().Person)
	if err != nil {
		return err
	}
	if present.Version() != c.Version {
		return ErrConflict
	}
	person, err := d.try(ctx, c.ordinary(r.State(), r.State().Due(present)))
	if person == nil {
		return err
	}
	_, granted, _ := wishOf(person)
	answer := d.Reason
	d.set.People, d.Reason = []*domain.Person{person}, cmp.Or(answer, r.State().Note)
	return r.Approve(granted, answer, by, d.now)
}

func (c ApproveRequest) ordinary(asked request.State, due request.Wish) Command {
	target, address := Target{Person: asked.Person, Version: c.Version}, keep(c.Address, Address(due.Address))
	if asked.Kind == request.Correction {
		return CorrectAddress{Target: target, Wording: asked.Wording.String(), Address: address}
	}
	on := ""
	if !due.On.IsZero() {
		on = due.On.String()
	}
	return MovePerson{Target: target, Address: address, On: keep(c.On, on)}
}

// CloseRequestAsDone closes a request for a change that the office has recorded already. The employee reads the reason.
type CloseRequestAsDone struct{ RequestTarget }

func (CloseRequestAsDone) Name() string { return "close-as-done" }

func (c CloseRequestAsDone) decide(ctx context.Context, d *deed) error {
	r, by, err := c.load(ctx, d)
	if err != nil || d.invalid() {
		return err
	}
	history, err := d.store.History(ctx, r.State().Person)
	if err != nil {
		return err
	}
	return r.CloseAsDone(history, d.Reason, by, d.now)
}

// DeclineRequest closes a request and changes nothing. The employee reads the reason.
type DeclineRequest struct{ RequestTarget }

func (DeclineRequest) Name() string { return "decline" }

func (c DeclineRequest) decide(ctx context.Context, d *deed) error {
	r, by, err := c.load(ctx, d)
	if err != nil || d.invalid() {
		return err
	}
	return r.Decline(d.Reason, by, d.now)
}

// WithdrawRequest takes back a request of the sender's. To anyone else it does not exist.
type WithdrawRequest struct{ RequestTarget }

func (WithdrawRequest) Name() string { return "withdraw" }

func (c WithdrawRequest) decide(ctx context.Context, d *deed) error {
	r, by, err := c.load(ctx, d)
	if err != nil {
		return err
	}
	if by.Person != r.State().Person {
		return ErrNotFound
	}
	return r.Withdraw(by, d.now)
}
