package commands

import (
	"context"
	"errors"
	"fmt"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
)

// work is a set of steps on their way from text to events.
type work struct {
	steps          []*parsedStep
	reason         string
	acceptWarnings bool
	trial          bool // nothing will be saved
}

type parsedStep struct {
	target    Target
	in        *input
	decisions []decision
	person    *domain.Person
}

func (s *Service) parse(ctx context.Context, today civil.Date, options Options, steps []Step) *work {
	w := &work{acceptWarnings: options.AcceptWarnings}
	for i, step := range steps {
		parsed := &parsedStep{target: step[0].target(), in: &input{today: today}}
		parsed.in.history = func() (domain.History, error) { return s.store.History(ctx, parsed.target.Person) }
		for _, c := range step {
			parsed.decisions = append(parsed.decisions, c.parse(parsed.in))
		}
		if i == 0 {
			w.reason = parsed.in.text("reason", options.Reason, maxReason)
		}
		w.steps = append(w.steps, parsed)
	}
	return w
}

// decide loads the people and lets each aggregate decide. It gathers every problem before it refuses.
func (s *Service) decide(ctx context.Context, w *work) error {
	if err := s.load(ctx, w); err != nil {
		return err
	}
	if err := s.drawNumbers(ctx, w); err != nil {
		return err
	}
	for _, step := range w.steps {
		for _, check := range step.in.checks {
			check(step.person)
		}
		for _, decide := range step.decisions {
			if step.in.invalid() {
				break
			}
			err := decide(step.person)
			if refusal, ok := errors.AsType[domain.Refusal](err); ok {
				step.in.note(refusal...)
			} else if err != nil {
				return err
			}
		}
	}
	if err := s.checkNumbers(ctx, w); err != nil {
		return err
	}
	return w.refusal()
}

func (s *Service) load(ctx context.Context, w *work) error {
	var ids []uuid.UUID
	for _, step := range w.steps {
		if !step.in.registers {
			ids = append(ids, step.target.Person)
		}
	}
	loaded := map[uuid.UUID]*domain.Person{}
	if len(ids) > 0 {
		people, err := s.store.People(ctx, ids)
		if err != nil {
			return fmt.Errorf("load: %w", err)
		}
		for _, p := range people {
			loaded[p.ID()] = p
		}
	}
	for _, step := range w.steps {
		switch step.person = loaded[step.target.Person]; {
		case step.in.registers:
			step.person = domain.NewPerson(uuid.Must(uuid.NewV7()))
		case step.person == nil:
			return ErrNotFound
		case step.person.Version() != step.target.Version:
			return ErrConflict
		}
	}
	return nil
}

// refusal returns the problems of the first step that cannot go on, or nil.
func (w *work) refusal() error {
	for _, step := range w.steps {
		if step.in.invalid() || len(step.in.problems) > 0 && !w.acceptWarnings {
			return domain.Refusal(step.in.problems)
		}
	}
	return nil
}

func (w *work) people() []*domain.Person {
	people := make([]*domain.Person, len(w.steps))
	for i, step := range w.steps {
		people[i] = step.person
	}
	return people
}
