package demo

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"domicile/commands"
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
	amends  bool // it needs the id of the person's latest residence
}

// draft completes a command once the ids are known.
type draft func(t commands.Target, residence string) commands.Command

// clerk sends entries as ordinary commands.
type clerk struct {
	app      *app.App
	account  uuid.UUID
	ids      []uuid.UUID // by person; nil until they are registered
	versions []int       // by person; each entry is one change
}

func newClerk(a *app.App, people int) *clerk {
	return &clerk{app: a, ids: make([]uuid.UUID, people), versions: make([]int, people)}
}

// enter takes entries for different people. Those with one reason go together, as an import's rows do,
// so that the pick-lists and the office's own fields are read once for all of them.
func (c *clerk) enter(ctx context.Context, entries []entry) error {
	residences, err := c.latestResidences(ctx, entries)
	if err != nil {
		return err
	}
	byReason := map[string][]commands.Step{}
	for _, e := range entries {
		id := c.ids[e.person]
		command := e.command(commands.Target{Person: id, Version: c.versions[e.person]}, residences[id])
		c.versions[e.person]++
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

func (c *clerk) latestResidences(ctx context.Context, entries []entry) (map[uuid.UUID]string, error) {
	var ids []uuid.UUID
	for _, e := range entries {
		if e.amends {
			ids = append(ids, c.ids[e.person])
		}
	}
	latest := map[uuid.UUID]string{}
	if len(ids) == 0 {
		return latest, nil
	}
	people, err := c.app.Store.People(ctx, ids)
	for _, p := range people {
		timeline := p.Timeline()
		latest[p.ID()] = timeline[len(timeline)-1].ID.String()
	}
	return latest, err
}
