package demo

import (
	"context"
	"fmt"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
)

// mergeADouble types somebody in a second time, in capitals and with a phone number,
// and merges the two. It returns how many changes it recorded.
func (c *clerk) mergeADouble(ctx context.Context, today civil.Date) (changes int, _ error) {
	for _, id := range c.ids[:min(len(c.ids), 50)] {
		p, err := c.app.Store.Person(ctx, id)
		if err != nil {
			return 0, err
		}
		name, address := p.DetailsOn(today).Name, commands.Address(p.Timeline().AddressOn(today))
		if !p.Listed() || address.Street == "" || !p.PhaseOn(today).Employment.LeftOn.IsZero() {
			continue
		}
		address.Street = strings.ToUpper(address.Street)
		options := commands.Options{Actor: c.account, Reason: "An invented second record, from a paper form", AcceptWarnings: true}
		double, err := c.app.Commands.Send(ctx, commands.RegisterPerson{
			Options: options, GivenName: name.Given, FamilyName: strings.ToUpper(name.Family), Address: address,
			Particulars: commands.Particulars{Contact: commands.Contact{Phone: new("030 23125 042")}},
		})
		if err != nil {
			return 0, fmt.Errorf("invent a second record: %w", err)
		}
		options.Reason = "Entered twice"
		_, err = c.app.Commands.Send(ctx, commands.MergePeople{
			Target: commands.Target{Person: id, Version: p.Version(), Options: options}, Other: double.Person.String(), OtherVersion: double.Version,
		})
		return 3, err
	}
	return 0, nil
}
