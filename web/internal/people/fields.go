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

func setName(f *form.Form, name domain.Name) {
	f.Set("given_name", name.Given)
	f.Set("family_name", name.Family)
}

func emailField(f *form.Form) templ.Component {
	return f.Input(ui.Field{Name: "email", Optional: true, Keyboard: "email"})
}

func assignmentFields(f *form.Form) templ.Component {
	return templ.Join(
		f.Input(ui.Field{Name: "department", Optional: true, Suggestions: f.Choices.Departments}),
		f.Input(ui.Field{Name: "payroll_group", Optional: true, Suggestions: f.Choices.PayrollGroups}),
	)
}

func setAssignment(f *form.Form, a domain.Assignment) {
	f.Set("department", a.Department)
	f.Set("payroll_group", a.PayrollGroup)
}

// dated shows the values that a form's change will lie between, if the person could be read.
func dated(f *form.Form, list func(*form.Form) []record.Detail) templ.Component {
	if f.Person == nil {
		return templ.NopComponent
	}
	return datedValues(list(f))
}
