package web

import (
	"net/url"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
)

var changeNameForm = formKind{
	name: commands.ChangeName{}.Name(),
	prefill: func(f *form) bool {
		f.setName(f.person.DetailsOn(f.env.Today).Name)
		return true
	},
	fields: func(f *form) templ.Component {
		return templ.Join(f.dated(datedNames), f.nameFields(), f.date("on", "label.from", false))
	},
	command: func(f *form) commands.Command {
		return commands.ChangeName{
			Target: f.target(), GivenName: f.Get("given_name"), FamilyName: f.Get("family_name"), On: f.Get("on"), Shown: shownAs(f, nameIn),
		}
	},
}

func nameIn(fields url.Values) domain.Name {
	return domain.Name{Given: fields.Get("given_name"), Family: fields.Get("family_name")}
}

func datedNames(f *form) []detail { return spans(f.env, f.person.Names(), domain.Name.Full, nil) }

var (
	retractNameChangeForm = confirmation("label.name", nameChangeLines, func(f *form) commands.Command {
		return commands.RetractNameChange{Target: f.target(), NameChange: f.Get("item")}
	})
	reinstateNameChangeForm = confirmation("label.name", nameChangeLines, func(f *form) commands.Command {
		return commands.ReinstateNameChange{Target: f.target(), NameChange: f.Get("item")}
	})
)

func nameChangeLines(f *form) []string {
	if name, _ := f.person.NameChange(f.item()); !name.From.IsZero() {
		return []string{name.Value.Full(), f.env.Text("period.from", "First", f.env.Date(name.From))}
	}
	return nil
}
