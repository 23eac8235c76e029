package web

import (
	"context"

	"domicile/commands"
	"domicile/web/ui"
)

// topic is what a family of forms is about.
type topic struct {
	path    string // the forms' routes are below it
	section string // the navigation entry

	// read fills in what the forms show beside their fields. Optional.
	read func(ctx context.Context, s *server, f *form) error
	// trail leads from the section to the forms. Its last link is where they return to.
	trail func(f *form) []ui.Link
	// next is the page after a save, if it is not that one. Optional.
	next func(saved commands.Outcome) string
	// reported means that the reports change, so that the spinner waits for them.
	reported bool
}

var aboutPerson = &topic{
	path: "/people/{id}", section: "/people", reported: true,
	read: func(ctx context.Context, s *server, f *form) (err error) {
		if f.choices, err = s.reader.Choices(ctx); err != nil {
			return err
		}
		return s.readPerson(ctx, f)
	},
	trail: func(f *form) []ui.Link {
		person := ui.Link{URL: personURL(f.id)}
		if f.person != nil {
			person.Text = f.person.DetailsOn(f.env.Today).Name.Full()
		}
		return []ui.Link{f.link("people.title", "/people"), person}
	},
}

func (s *server) readPerson(ctx context.Context, f *form) (err error) {
	if f.history, _, err = s.reader.History(ctx, f.id); err == nil {
		f.person = f.history.Person()
	}
	return err
}

// below is the trail of forms that lie directly below a page.
func below(title, url string) func(f *form) []ui.Link {
	return func(f *form) []ui.Link { return []ui.Link{f.link(title, url)} }
}
