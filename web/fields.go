package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/ui"
)

// input is a text field under the label "label.<name>".
func (f *form) input(field ui.Field) templ.Component {
	field.Label = f.env.Text("label." + field.Name)
	return ui.Input(f.Form, field)
}

// date is a plain text field, because dates are quicker typed than picked.
func (f *form) date(name, label string, optional bool) templ.Component {
	return ui.Input(f.Form, ui.Field{Name: name, Label: f.env.Text(label), Hint: f.env.Text("form.date_hint"), Optional: optional, Short: true})
}

func (f *form) nameFields() templ.Component {
	return templ.Join(
		f.input(ui.Field{Name: "given_name", Hint: f.env.Text("form.name_hint")}),
		f.input(ui.Field{Name: "family_name"}),
	)
}

func (f *form) setName(name domain.Name) {
	f.Set("given_name", name.Given)
	f.Set("family_name", name.Family)
}

func (f *form) emailField() templ.Component {
	return f.input(ui.Field{Name: "email", Optional: true, Keyboard: "email"})
}

func (f *form) assignmentFields() templ.Component {
	return templ.Join(
		f.input(ui.Field{Name: "department", Optional: true, Suggestions: f.choices.Departments}),
		f.input(ui.Field{Name: "payroll_group", Optional: true, Suggestions: f.choices.PayrollGroups}),
	)
}

func (f *form) setAssignment(a domain.Assignment) {
	f.Set("department", a.Department)
	f.Set("payroll_group", a.PayrollGroup)
}

// about shows the entry that the form is about, if the person could be read and has it.
func (f *form) about(label string, lines func(f *form) []string) templ.Component {
	if f.person == nil {
		return templ.NopComponent
	}
	if found := lines(f); found != nil {
		return subject(label, found...)
	}
	return templ.NopComponent
}

// confirmation is the form of a command that needs no more than an entry and a reason.
// lines describes the entry, or returns nil if there is none.
func confirmation(label string, lines func(f *form) []string, command func(f *form) commands.Command) formKind {
	return formKind{
		name:     command(&form{Form: &ui.Form{}}).Name(),
		confirms: true,
		prefill:  func(f *form) bool { return lines(f) != nil },
		fields:   func(f *form) templ.Component { return f.about(label, lines) },
		command:  command,
	}
}
