package people

import (
	"net/url"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/record"
)

var changeNameForm = form.Kind{
	Name: commands.ChangeName{}.Name(),
	Prefill: func(f *form.Form) bool {
		setName(f, f.Person.DetailsOn(f.Env.Today).Name)
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(dated(f, datedNames), nameFields(f), f.Date("on", "label.from", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.ChangeName{
			Target: f.Target(), GivenName: f.Get("given_name"), FamilyName: f.Get("family_name"), On: f.Get("on"), Shown: form.ShownAs(f, nameIn),
		}
	},
}

func nameIn(fields url.Values) domain.Name {
	return domain.Name{Given: fields.Get("given_name"), Family: fields.Get("family_name")}
}

func datedNames(f *form.Form) []record.Detail {
	return record.Spans(f.Env, f.Person.Names(), domain.Name.Full, nil)
}

var (
	retractNameChangeForm = form.Confirmation("label.name", nameChangeLines, func(f *form.Form) commands.Command {
		return commands.RetractNameChange{Target: f.Target(), NameChange: f.Get("item")}
	})
	reinstateNameChangeForm = form.Confirmation("label.name", nameChangeLines, func(f *form.Form) commands.Command {
		return commands.ReinstateNameChange{Target: f.Target(), NameChange: f.Get("item")}
	})
)

func nameChangeLines(f *form.Form) []string {
	if name, _ := f.Person.NameChange(f.Item()); !name.From.IsZero() {
		return []string{name.Value.Full(), f.Env.Text("period.from", "First", f.Env.Date(name.From))}
	}
	return nil
}
