package demo

import (
	"context"
	"fmt"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
)

// seeOffLeaver sets a grace period, and has it end for the account of someone who left.
func (c *clerk) seeOffLeaver(ctx context.Context, today civil.Date) error {
	people, err := c.app.Store.People(ctx, c.ids[:min(len(c.ids), 50)])
	if err != nil {
		return err
	}
	for _, p := range people {
		if last := p.PhaseOn(domain.Always().Last); p.Listed() && last.Status == domain.Left && last.Employment.LeftOn.Before(today.AddDays(-90)) {
			_, err = c.app.Commands.Do(ctx, commands.CreateDemoAccount{UserName: "demo-leaver", FullName: last.Name.Full(), Role: account.Employee, Person: p.ID()})
			break
		}
	}
	if err == nil {
		_, err = c.app.Commands.Do(ctx, commands.SetGracePeriod{Days: "30"})
	}
	if err == nil {
		_, err = c.app.Commands.DisableLeavers(ctx)
	}
	if err != nil {
		return fmt.Errorf("invent a leaver's account: %w", err)
	}
	return nil
}
