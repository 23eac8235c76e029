package demo

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/app"
)

// atOnce is enough commands to fill the store's transactions.
const atOnce = 256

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

// enter takes entries for different people.
func (c *clerk) enter(ctx context.Context, entries []entry) error {
	people, err := c.lookUp(ctx, entries)
	if err != nil {
		return err
	}
	sending, ctx := errgroup.WithContext(ctx)
	sending.SetLimit(atOnce)
	for _, e := range entries {
		target := commands.Target{Options: commands.Options{Actor: c.account, Reason: e.reason, AcceptWarnings: true}}
		p := people[c.ids[e.person]]
		if p != nil {
			target.Person, target.Version = p.ID(), p.Version()
		}
		sending.Go(func() error {
			command := e.command(target, p)
			receipt, err := c.app.Commands.Send(ctx, command)
			if err != nil {
				return fmt.Errorf("%s: %w", command.Name(), err)
			}
			c.ids[e.person] = receipt.Person
			return nil
		})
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
