package people

import (
	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/record"
	"domicile/web/ui"
)

func nameFields(f *form.Form) templ.Component {
	return templ.Join(
		f.Input(ui.Field{Name: "given_name", Hint: f.Env.Text("form.name_hint")}),
		f.Input(ui.Field{Name: "family_name"}),
	)
}

func emailField(f *form.Form) templ.Component {
	return f.Input(ui.Field{Name: "email", Optional: true, Keyboard: "email"})
}

var (
	nameFacts       = domain.PersonFacts(domain.InName)
	particulars     = domain.PersonFacts(domain.InParticulars)
	assignmentFacts = domain.PersonFacts(domain.InAssignment)
)

// dated shows the values that a form's change will lie between, if the person could be read.
func dated(f *form.Form, list func(*form.Form) []record.Detail) templ.Component {
	if f.Person == nil {
		return templ.NopComponent
	}
	return datedValues(list(f))
}
