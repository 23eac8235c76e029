package accounts

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/internal/form"
	"domicile/web/ui"
)

var joinForm = form.Kind{
	Name: commands.JoinAccount{}.Name(), Topic: aboutAccount,
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(accountSubject(f), ui.Input(f.Form, ui.Field{Name: "into", Label: f.Env.Text("join.into"), Hint: f.Env.Text("join.into_hint")}))
	},
	Action: func(f *form.Form) commands.Action {
		return commands.JoinAccount{AccountTarget: accountTarget(f), Into: f.Get("into")}
	},
}
