package web

import (
	"context"
	"fmt"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/ui"
)

var aboutNewPerson = &topic{
	section: "/people", trail: below("people.title", "/people"), reported: true,
	read: func(ctx context.Context, s *server, f *form) (err error) {
		if f.choices, err = s.reader.Choices(ctx); err != nil {
			return err
		}
		return s.readLatestRegistration(ctx, f)
	},
	next: func(saved commands.Outcome) string {
		return fmt.Sprintf("%s?saved=%d", personURL(saved.ID), saved.Position)
	},
}

var registerForm = formKind{
	name: commands.RegisterPerson{}.Name(), topic: aboutNewPerson, path: "/people/new",
	propose: func(f *form) {
		f.Set("country", f.env.Country)
		if len(f.choices.Countries) == 1 && f.env.Country == "" {
			f.Set("country", f.choices.Countries[0])
		}
	},
	fields: func(f *form) templ.Component {
		return templ.Join(
			registeredNotice(f),
			f.nameFields(),
			f.input(ui.Field{Name: "number", Hint: f.env.Text("register.number_hint"), Optional: true, Short: true}),
			f.emailField(),
			group("label.employment", "", f.assignmentFields(), f.date("hired_on", "label.hired_on", true)),
			group("label.address", "register.address_hint", f.addressInput(), f.date("since", "label.since", true)),
		)
	},
	command: func(f *form) commands.Command {
		return commands.RegisterPerson{
			Options: f.options(),
			Number:  f.Get("number"), GivenName: f.Get("given_name"), FamilyName: f.Get("family_name"), Email: f.Get("email"),
			Department: f.Get("department"), PayrollGroup: f.Get("payroll_group"), HiredOn: f.Get("hired_on"),
			Address: f.address(), Since: f.Get("since"),
		}
	},
}

var (
	retractRegistrationForm = confirmation("label.name", personLines, func(f *form) commands.Command {
		return commands.RetractRegistration{Target: f.target()}
	})
	reinstateRegistrationForm = confirmation("label.name", personLines, func(f *form) commands.Command {
		return commands.ReinstateRegistration{Target: f.target()}
	})
)

func personLines(f *form) []string {
	today := f.person.DetailsOn(f.env.Today)
	return []string{join(" · ", today.Name.Full(), today.Number, today.Assignment.Department)}
}
