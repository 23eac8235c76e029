package demo

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/commands"
	"domicile/domain/custom"
)

var ownFields = []commands.DefineField{
	{Label: "Commuting distance (km)", FieldKey: "distance", Kind: custom.Text},
	{Label: "Contract", Kind: custom.Choice, Choices: []string{"Full time", "Part time", "Apprentice"}},
	{Label: "First aid valid until", FieldKey: "first_aid", Kind: custom.Date},
}

func defineFields(ctx context.Context, service *commands.Service) error {
	for _, field := range ownFields {
		if _, err := service.Do(ctx, field); err != nil {
			return fmt.Errorf("define the office's own fields: %w", err)
		}
	}
	return nil
}

// complete gives a registration the further facts. Like a real office's, some are missing.
func (l *life) complete(r commands.RegisterPerson, hired civil.Date) commands.RegisterPerson {
	r.Placement = l.placement()
	r.BornOn = new(hired.AddDays(-l.between(18*365, 40*365)).String())
	if l.person%25 == 3 {
		r.Salutation = new("Mx") // which suits any of the invented names
	}
	if l.percent(4) {
		r.Title = new("Dr.")
	}
	if l.percent(80) {
		r.Phone = new(l.phone())
	}
	if email := l.email(); email != "" && l.percent(50) {
		mailbox, _, _ := strings.Cut(email, "@")
		r.PrivateEmail = new(mailbox + "@home.example")
	}
	r.Custom = r.Custom.With("distance", strconv.Itoa(l.between(1, 45))).With("contract", l.oneOf("Full time", "Full time", "Part time"))
	if l.percent(10) {
		r.Custom = r.Custom.With("first_aid", l.today.AddDays(l.between(30, 700)).String())
	}
	return r
}

// placement follows the department.
func (l *life) placement() commands.Placement {
	entity, site := "Example Holding GmbH", "Cologne"
	if l.department == "Production" || l.department == "Logistics" {
		entity, site = "Example Works GmbH", "Frechen"
	}
	centre := slices.IndexFunc(departments, func(d weighted[string]) bool { return d.value == l.department })
	return commands.Placement{Entity: &entity, Site: &site, CostCentre: new(fmt.Sprintf("04%d0", 10+centre))}
}

// phone is from the range that the German regulator keeps free for films.
func (l *life) phone() string { return fmt.Sprintf("0221 4710%03d", l.IntN(1000)) }

func (l *life) changePhone() {
	phone := fmt.Sprintf("0171 39200%02d", len(l.entries)) // the same for mobiles, and never the last one
	l.enter(1, l.sometimes("Gave up the landline"), func(t commands.Target) commands.Command {
		return commands.ChangeContact{Target: t, Contact: commands.Contact{Phone: &phone}}
	})
}
