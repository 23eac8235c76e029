package demo

import (
	"context"
	"fmt"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/domain/account"
)

// openAccounts invents the staff, and makes the editor the one who enters the history.
func (c *clerk) openAccounts(ctx context.Context) error {
	for _, staff := range []commands.CreateDemoAccount{
		{UserName: "demo-admin", FullName: "Ada Beispiel", Role: account.Admin},
		{UserName: "demo-viewer", FullName: "Viktor Beispiel", Role: account.Viewer},
		{UserName: "demo-editor", FullName: "Edith Beispiel", Role: account.Editor},
	} {
		made, err := c.app.Commands.Do(ctx, staff)
		if err == nil && staff.Role == account.Viewer {
			err = c.chooseColumns(ctx, made.ID)
		}
		if err != nil {
			return fmt.Errorf("invent the %s: %w", staff.Role, err)
		}
		c.account = made.ID
	}
	return nil
}

// openSelfService gives two employees an account. The second has a request waiting.
func (c *clerk) openSelfService(ctx context.Context, today civil.Date) error {
	people, err := c.app.Store.People(ctx, c.ids[:min(len(c.ids), 50)])
	if err != nil {
		return err
	}
	slices.SortFunc(people, func(a, b *domain.Person) int { return slices.Index(c.ids, a.ID()) - slices.Index(c.ids, b.ID()) })
	people = slices.DeleteFunc(people, func(p *domain.Person) bool {
		timeline := p.Timeline()
		return !p.Listed() || !p.PhaseOn(today).Employment.LeftOn.IsZero() || len(timeline) == 0 || timeline[len(timeline)-1].Since.After(today)
	})
	for i, p := range people[:min(len(people), 2)] {
		made, err := c.app.Commands.Do(ctx, commands.CreateDemoAccount{
			UserName: fmt.Sprint("demo-employee-", i+1), FullName: p.DetailsOn(today).Name.Full(), Role: account.Employee, Person: p.ID(),
		})
		if err == nil && i == 1 {
			err = c.requestMove(ctx, made.ID, p, nextMonth(today))
		}
		if err != nil {
			return fmt.Errorf("invent an employee's account: %w", err)
		}
	}
	return nil
}

func (c *clerk) requestMove(ctx context.Context, by uuid.UUID, p *domain.Person, on civil.Date) error {
	_, err := c.app.Commands.Do(ctx, commands.RequestMove{
		Target:  commands.Target{Person: p.ID(), Version: p.Version(), Options: commands.Options{Actor: by}},
		Address: commands.Address{Street: "Beispielweg 12", PostalCode: "24103", City: "Kiel", Country: "DE"},
		On:      on.String(),
	})
	return err
}
