package form

import (
	"context"

	"domicile/commands"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Topic is what a family of forms is about.
type Topic struct {
	Path    string // the forms' routes are below it
	Section string // the navigation entry

	// Read fills in what the forms show beside their fields. Optional.
	Read func(ctx context.Context, s *page.Server, f *Form) error
	// Trail leads from the section to the forms. Its last link is where they return to.
	Trail func(f *Form) []ui.Link
	// Next is the page after a save, if it is not that one. Optional.
	Next func(saved commands.Outcome) string
	// Reported means that the reports change, so that the spinner waits for them.
	Reported bool
	// Own means that the forms are about the user's own record, and registers that they make a new one.
	Own, Registers bool
}

// AboutPerson is the topic of the forms below a person's page, and of any that names no other.
var AboutPerson = &Topic{
	Path: "/people/{id}", Section: "/people", Reported: true,
	Read: func(ctx context.Context, s *page.Server, f *Form) (err error) {
		if f.Choices, err = s.Reader.Choices(ctx); err != nil {
			return err
		}
		return ReadPerson(ctx, s, f)
	},
	Trail: func(f *Form) []ui.Link {
		person := ui.Link{URL: page.PersonURL(f.ID)}
		if f.Person != nil {
			person.Text = f.Person.DetailsOn(f.Env.Today).Name.Full()
		}
		return []ui.Link{f.Link("people.title", "/people"), person}
	},
}

// ReadPerson is a [Topic.Read] for the person whose id the form has.
func ReadPerson(ctx context.Context, s *page.Server, f *Form) (err error) {
	if f.History, _, err = s.Reader.History(ctx, f.ID); err == nil {
		f.Person = f.History.Person()
	}
	return err
}

// Below is the trail of forms that lie directly below a page.
func Below(title, url string) func(f *Form) []ui.Link {
	return func(f *Form) []ui.Link { return []ui.Link{f.Link(title, url)} }
}
