package people

import (
	"net/url"

	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/record"
)

var nameForms = []form.Kind{changeNameForm, retractNameChangeForm, reinstateNameChangeForm}

var changeNameForm = form.Kind{
	Name: commands.ChangeName{}.Name(),
	Prefill: func(f *form.Form) bool {
		f.SetFacts(f.Person.DetailsOn(f.Env.Today), nameFacts...)
		return true
	},
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(dated(f, datedNames), nameFields(f), f.Date("on", "label.from", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.WithFacts(commands.ChangeName{Target: f.Target(), On: f.Get("on"), Shown: form.ShownAs(f, nameIn)}, f.GivenFact)
	},
}

func nameIn(fields url.Values) domain.Name { return form.DetailsIn(fields).Name }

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
