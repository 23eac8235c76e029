package demo

import (
	"context"
	"fmt"
	"slices"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/repair"
)

// slipInPickLists leaves a mistyped department to unite, somebody without a payroll group,
// and a mistyped group that the admin has united already. It returns how many changes it recorded.
func (c *clerk) slipInPickLists(ctx context.Context, today civil.Date) (changes int, _ error) {
	people, err := c.app.Store.People(ctx, c.ids[:min(len(c.ids), 50)])
	if err != nil {
		return 0, err
	}
	slices.SortFunc(people, func(a, b *domain.Person) int { return slices.Index(c.ids, b.ID()) - slices.Index(c.ids, a.ID()) })
	people = slices.DeleteFunc(people, func(p *domain.Person) bool {
		return !p.Listed() || p.PhaseOn(today).Status != domain.Employed || len(p.Assignments()) > 1 || p.Assignments()[0].Value.PayrollGroup != "Salaried"
	})
	slips := []commands.Transfer{{PayrollGroup: new("Salaryed")}, {Department: new("Enginering")}, {PayrollGroup: new("")}}
	for i, p := range people[:min(len(people), len(slips))] {
		slip := slips[i]
		slip.Target, slip.On = commands.Target{Person: p.ID(), Version: p.Version(), Options: commands.Options{Actor: c.account}}, today.AddDays(-1).String()
		if _, err := c.app.Commands.Send(ctx, slip); err != nil {
			return changes, fmt.Errorf("invent a slip in a pick-list: %w", err)
		}
		changes++
	}
	admin, err := c.app.Commands.AccountNamed(ctx, "demo-admin")
	if err != nil {
		return changes, err
	}
	united, err := c.app.Repairer.Run(ctx, repair.Relabel{Fact: "payroll_group", From: "Salaryed", To: "Salaried"}, repair.Options{Actor: admin, Reason: "A typing mistake"})
	return changes + united.Tally.Changed(), err
}
