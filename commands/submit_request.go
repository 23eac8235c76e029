package commands

import (
	"context"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/request"
)

// RequestMove asks the office to record a move of the sender's. The reason is a note to the office.
type RequestMove struct {
	Target
	Address Address `json:"address"`
	On      string  `json:"on,omitempty"`
}

func (RequestMove) Name() string         { return "request-move" }
func (c RequestMove) subject() uuid.UUID { return c.Person }

func (c RequestMove) decide(ctx context.Context, d *deed) error {
	return d.submit(ctx, MovePerson{Target: c.Target, Address: c.Address, On: c.On})
}

// RequestCorrection asks the office to mend an address of the sender's. The reason is a note to the office.
type RequestCorrection struct {
	Target
	Residence string  `json:"residence,omitempty"`
	Wording   string  `json:"wording,omitempty"`
	Address   Address `json:"address"`
}

func (RequestCorrection) Name() string         { return "request-correction" }
func (c RequestCorrection) subject() uuid.UUID { return c.Person }

func (c RequestCorrection) decide(ctx context.Context, d *deed) error {
	return d.submit(ctx, CorrectAddress(c))
}

// submit tries the ordinary command and throws its event away, so that
// the employee hears of mistakes at once, and by the same rules as a clerk.
func (d *deed) submit(ctx context.Context, c Command) error {
	sender, err := d.decider(ctx)
	if err != nil {
		return err
	}
	if sender.Person == uuid.Nil || sender.Person != c.target().Person {
		return ErrNotFound
	}
	before, err := d.store.Person(ctx, sender.Person)
	if err != nil {
		return err
	}
	after, err := d.try(ctx, c)
	if after == nil {
		return err
	}

	e := request.Submitted{Person: before.ID(), PersonVersion: c.target().Version, Note: d.Reason, By: d.Actor, At: d.now}
	e.Kind, e.Wish, e.Wording = wishOf(after)
	if old, ok := before.Entered(e.Wording); ok {
		e.Old = old.Value
	} else if r, ok := before.Timeline().On(e.Wish.On); ok {
		e.Old = r.WordingOn(e.Wish.On).Address
	}
	d.set.Requests, d.Reason = append(d.set.Requests, request.Submit(uuid.Must(uuid.NewV7()), e)), ""
	return nil
}

// try lets a person decide on a command, and saves nothing. It returns nil if that is refused.
func (d *deed) try(ctx context.Context, c Command) (*domain.Person, error) {
	w, err := d.parse(ctx, d.today, Options{AcceptWarnings: true}, []Step{{c}})
	if err != nil {
		return nil, err
	}
	if err := d.decide(ctx, w); err != nil {
		return nil, err
	}
	d.note(w.steps[0].in.problems...)
	return w.steps[0].person, nil
}

// wishOf reads the change that a person has just decided on.
func wishOf(p *domain.Person) (_ request.Kind, _ request.Wish, wording uuid.UUID) {
	if e, ok := p.Unsaved()[0].Event.(domain.AddressCorrected); ok {
		return request.Correction, request.Wish{Address: e.Address}, e.Wording()
	}
	e := p.Unsaved()[0].Event.(domain.PersonMoved)
	return request.Move, request.Wish{Address: e.Address, On: e.On}, uuid.Nil
}

// decider is the sender, as a request sees them.
func (d *deed) decider(ctx context.Context) (request.Decider, error) {
	a, err := d.store.Account(ctx, d.Actor)
	if err != nil {
		return request.Decider{}, err
	}
	return request.Decider{Account: a.ID(), Person: a.State().Person}, nil
}
