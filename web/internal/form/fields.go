package form

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Input is a text field under the label "label.<name>".
func (f *Form) Input(field ui.Field) templ.Component {
	field.Label = f.Env.Text("label." + field.Name)
	return ui.Input(f.Form, field)
}

// Date is a field for a day, with examples of how to type one.
func (f *Form) Date(name, label string, optional bool) templ.Component {
	return f.day(ui.Field{Name: name, Label: f.Env.Text(label), Optional: optional})
}

func (f *Form) day(field ui.Field) templ.Component {
	field.Hint, field.Short = f.Env.Text("form.date_hint"), true
	return ui.Date(f.Form, field)
}

// About shows the entry that the form is about, if the person could be read and has it.
func (f *Form) About(label string, lines func(f *Form) []string) templ.Component {
	if f.Person == nil {
		return templ.NopComponent
	}
	if found := lines(f); found != nil {
		return page.Subject(label, found...)
	}
	return templ.NopComponent
}

// Confirmation is the form of a command that needs no more than an entry and a reason.
// lines describes the entry, or returns nil if there is none.
func Confirmation(label string, lines func(f *Form) []string, command func(f *Form) commands.Command) Kind {
	return Kind{
		Name:     command(&Form{Form: &ui.Form{}}).Name(),
		Confirms: true,
		Prefill:  func(f *Form) bool { return lines(f) != nil },
		Fields:   func(f *Form) templ.Component { return f.About(label, lines) },
		Command:  command,
	}
}
