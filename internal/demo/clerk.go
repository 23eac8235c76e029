package demo

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/app"
)

const (
	together = 250 // entries in one command
	atOnce   = 32  // commands, which is enough for all reasons of a sitting
)

// entry is one command, and when the office entered it.
type entry struct {
	at      sitting
	person  int
	reason  string
	command draft
}

// draft completes a command once the person's ids are known. p is nil for a registration.
type draft func(t commands.Target, p *domain.Person) commands.Command

// clerk sends entries as a user would: after a look at the person.
type clerk struct {
	app     *app.App
	account uuid.UUID
	ids     []uuid.UUID // by person; nil until they are registered
}

func newClerk(a *app.App, people int) *clerk { return &clerk{app: a, ids: make([]uuid.UUID, people)} }

// enter takes entries for different people. Those with one reason go together, as an import's rows do,
// so that the pick-lists and the office's own fields are read once for all of them.
func (c *clerk) enter(ctx context.Context, entries []entry) error {
	people, err := c.lookUp(ctx, entries)
	if err != nil {
		return err
	}
	byReason := map[string][]commands.Step{}
	for _, e := range entries {
		var target commands.Target
		p := people[c.ids[e.person]]
		if p != nil {
			target.Person, target.Version = p.ID(), p.Version()
		}
		command := e.command(target, p)
		if r, registers := command.(commands.RegisterPerson); registers {
			r.ID = uuid.Must(uuid.NewV7())
			command, c.ids[e.person] = r, r.ID
		}
		byReason[e.reason] = append(byReason[e.reason], commands.Step{command})
	}

	sending, ctx := errgroup.WithContext(ctx)
	sending.SetLimit(atOnce)
	for reason, steps := range byReason {
		for chunk := range slices.Chunk(steps, together) {
			sending.Go(func() error {
				_, err := c.app.Commands.SendAll(ctx, commands.Options{Actor: c.account, Reason: reason, AcceptWarnings: true}, chunk)
				return err
			})
		}
	}
	return sending.Wait()
}

func (c *clerk) lookUp(ctx context.Context, entries []entry) (map[uuid.UUID]*domain.Person, error) {
	var ids []uuid.UUID
	for _, e := range entries {
		if id := c.ids[e.person]; id != uuid.Nil {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	loaded, err := c.app.Store.People(ctx, ids)
	if err != nil {
		return nil, err
	}
	people := make(map[uuid.UUID]*domain.Person, len(loaded))
	for _, p := range loaded {
		people[p.ID()] = p
	}
	return people, nil
}
