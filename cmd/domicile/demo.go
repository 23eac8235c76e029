package main

import (
	"context"
	"errors"
	"fmt"

	"domicile/internal/app"
	"domicile/internal/demo"
)

const maxDemoPeople = 1_000_000

type demoCmd struct {
	People  int    `default:"400" placeholder:"N" help:"How many people to invent. The default is ${default}."`
	Seed    uint64 `default:"1" placeholder:"S" help:"The same seed gives the same people on the same day."`
	IfEmpty bool   `help:"Leave a register that has people alone, and do not fail."`
}

func (d demoCmd) Validate() error {
	if d.People < 1 || d.People > maxDemoPeople {
		return fmt.Errorf("--people must be between 1 and %d", maxDemoPeople)
	}
	return nil
}

func (d demoCmd) Run(ctx context.Context, db *database, c *console) error {
	return db.reach(ctx, c.log, func(config app.Config) error {
		advance, remove := c.progress("Inventing history")
		changes, err := demo.Fill(ctx, config, demo.Options{People: d.People, Seed: d.Seed, Progress: advance})
		remove()
		switch {
		case errors.Is(err, demo.ErrNotEmpty) && d.IfEmpty:
			c.printf("The register already has people, so nobody was added.\n")
		case errors.Is(err, demo.ErrNotEmpty):
			return fmt.Errorf("%w: give the demo a folder of its own with --data", err)
		case err != nil && changes > 0:
			return fmt.Errorf("the demo stopped after %s; a whole one needs a new register: %w", count(changes, "change", "changes"), cause(ctx, err))
		case err != nil:
			return err
		default:
			c.printf("Registered %s with %s. All names and addresses are made up.\n",
				count(d.People, "invented person", "invented people"), count(changes, "change", "changes"))
		}
		return nil
	})
}
