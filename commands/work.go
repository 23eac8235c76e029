package commands

import (
	"context"
	"errors"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
)

// work is a set of steps on their way from text to events.
type work struct {
	steps   []*parsedStep
	reason  string
	options Options
	trial   bool // nothing will be saved
}

type parsedStep struct {
	target   Target
	in       *input
	commands []parsedCommand
	person   *domain.Person
}

type parsedCommand struct {
	checks []func(*domain.Person)
	decide decision
}

var errEmptyStep = errors.New("a step has no command")

func (s *Service) parse(ctx context.Context, today civil.Date, options Options, steps []Step) (*work, error) {
	w := &work{options: options}
	for i, step := range steps {
		if len(step) == 0 {
			return nil, errEmptyStep
		}
		parsed := &parsedStep{target: step[0].target(), in: &input{today: today}}
		parsed.in.history = func() (domain.History, error) { return s.store.History(ctx, parsed.target.Person) }
		for _, c := range step {
			decide := c.parse(parsed.in)
			parsed.commands, parsed.in.checks = append(parsed.commands, parsedCommand{parsed.in.checks, decide}), nil
		}
		if i == 0 {
			w.reason = parsed.in.text("reason", options.Reason, maxReason)
		}
		w.steps = append(w.steps, parsed)
	}
	return w, nil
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
		if err := step.decide(); err != nil {
			return err
		}
	}
	if err := s.checkNumbers(ctx, w); err != nil {
		return err
	}
	if refusal := w.refusal(); len(refusal) > 0 {
		return refusal
	}
	return nil
}

// decide runs the commands in turn, each on the person as the last one left them.
func (step *parsedStep) decide() error {
	for _, c := range step.commands {
		// After a refused registration there is nobody to check against.
		if step.person.Version() > 0 {
			for _, check := range c.checks {
				check(step.person)
			}
		}
		if step.in.invalid() {
			continue
		}
		if err := step.in.gather(c.decide(step.person)); err != nil {
			return err
		}
	}
	return nil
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
			return err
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
		case step.person.Erased() && !w.trial:
			return ErrErased
		case step.person.Version() == step.target.Version && !step.person.Erased():
		case w.trial:
			step.in.fail(domain.Problem{Code: Overtaken})
		default:
			return ErrConflict
		}
	}
	return nil
}

// refusal returns the problems of the first step that cannot go on, if there is one.
func (w *work) refusal() domain.Refusal {
	for _, step := range w.steps {
		if step.in.refuses(w.options) {
			return step.in.problems
		}
	}
	return nil
}

// people lists each person once, however many steps are about them.
func (w *work) people() []*domain.Person {
	var people []*domain.Person
	seen := map[*domain.Person]bool{}
	for _, step := range w.steps {
		if !seen[step.person] {
			seen[step.person], people = true, append(people, step.person)
		}
	}
	return people
}
