package people

import (
	"context"
	"fmt"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain"
	"domicile/projections"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var registrationForms = []form.Kind{registerForm, retractRegistrationForm, reinstateRegistrationForm}

var aboutNewPerson = &form.Topic{
	Section: "/people", Trail: form.Below("people.title", "/people"), Reported: true, Registers: true,
	Read: func(ctx context.Context, s *page.Server, f *form.Form) (err error) {
		if f.Choices, err = s.Reader.Choices(ctx); err != nil {
			return err
		}
		return readLatestRegistration(ctx, s, f)
	},
	Next: func(saved commands.Outcome) string {
		return fmt.Sprintf("%s?saved=%d", page.PersonURL(saved.ID), saved.Position)
	},
}

var registerForm = form.Kind{
	Name: commands.RegisterPerson{}.Name(), Topic: aboutNewPerson, Path: "/people/new",
	Propose: func(f *form.Form) {
		f.Set("country", f.Env.Country)
		for fact, values := range f.Env.User.Access.Scope.All() {
			if len(values) == 1 {
				f.Set(fact.Name, values[0])
			}
		}
		if len(f.Choices.Countries) == 1 && f.Env.Country == "" {
			f.Set("country", f.Choices.Countries[0])
		}
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			registeredNotice(f),
			nameFields(f),
			f.Input(ui.Field{Name: "number", Hint: f.Env.Text("register.number_hint"), Optional: true, Short: true}),
			emailField(f), f.Facts(particulars...),
			page.Fieldset("label.employment", "", f.Facts(assignmentFacts...), f.Date("hired_on", "label.hired_on", true)),
			firstAddressFields(f),
			f.AllFacts(f.Env.Fields().Facts()...),
		)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.WithFacts(commands.RegisterPerson{
			Options: f.Options(), Custom: f.Custom(), HiredOn: f.Get("hired_on"), Address: f.Address(), Since: f.Get("since"),
		}, f.GivenFact)
	},
}

func firstAddressFields(f *form.Form) templ.Component {
	if f.Env.User.Access.NoAddresses {
		return templ.NopComponent
	}
	return page.Fieldset("label.address", "register.address_hint", f.AddressInput(), f.Date("since", "label.since", true))
}

var (
	retractRegistrationForm = form.Confirmation("label.name", personLines, func(f *form.Form) commands.Command {
		return commands.RetractRegistration{Target: f.Target()}
	})
	reinstateRegistrationForm = form.Confirmation("label.name", personLines, func(f *form.Form) commands.Command {
		return commands.ReinstateRegistration{Target: f.Target()}
	})
)

func personLines(f *form.Form) []string {
	today := f.Person.DetailsOn(f.Env.Today)
	return []string{page.Join(" · ", today.Name.Full(), today.Number, today.Assignment.Department)}
}

// readLatestRegistration finds whom the user has registered a moment ago. A reload without JavaScript
// empties the form while its answer is on the way, and nothing else would stop them from typing it again.
func readLatestRegistration(ctx context.Context, s *page.Server, f *form.Form) error {
	const moment = 2 * time.Minute
	list, err := s.Reader.Changes(ctx, projections.ChangesQuery{
		Account: uuid.NullUUID{UUID: f.Env.User.Account, Valid: true}, Kind: "registration",
		From: f.Env.Now.Add(-moment), Paging: projections.Paging{Limit: 1},
	})
	for _, change := range list.Items {
		if _, registered := change.Entry().Event.(domain.PersonRegistered); registered && change.Entry().Batch == uuid.Nil {
			f.Keep(change.Record.Person())
		}
	}
	return err
}
