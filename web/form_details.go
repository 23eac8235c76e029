package web

import (
	"cmp"
	"net/url"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/web/ui"
)

// The item is a day on which the name and assignment to correct hold.
var correctDetailsForm = formKind{
	name: commands.CorrectDetails{}.Name(),
	prefill: func(f *form) bool {
		f.Set("item", cmp.Or(f.Get("item"), f.env.Today.String()))
		day, err := civil.ParseDate(f.Get("item"))
		details := f.person.DetailsOn(day)
		f.setName(details.Name)
		f.Set("number", details.Number)
		f.Set("email", details.Email)
		f.setAssignment(details.Assignment)
		return err == nil
	},
	findAgain: findMistake,
	fields: func(f *form) templ.Component {
		return templ.Join(
			f.about("form.on_record", otherDayLines),
			f.nameFields(), f.input(ui.Field{Name: "number", Short: true}), f.emailField(), f.assignmentFields(),
		)
	},
	command: func(f *form) commands.Command {
		return commands.CorrectDetails{
			Target: f.target(), On: f.Get("item"),
			Number: f.given("number"), GivenName: f.given("given_name"), FamilyName: f.given("family_name"),
			Email: f.given("email"), Department: f.given("department"), PayrollGroup: f.given("payroll_group"),
		}
	},
}

// findMistake goes back to the last day that has the values which the user corrected,
// so that a name or transfer that somebody has recorded since is not taken for the mistake.
func findMistake(f *form, shown url.Values) {
	day, err := civil.ParseDate(f.Get("item"))
	for _, phase := range slices.Backward(f.person.Phases()) {
		if err != nil || phase.Period.First.After(day) {
			continue
		}
		then, mistaken := &form{Form: &ui.Form{Values: url.Values{}}}, true
		then.setName(phase.Name)
		then.setAssignment(phase.Assignment)
		for name := range then.Values {
			mistaken = mistaken && (f.Get(name) == shown.Get(name) || then.Get(name) == shown.Get(name))
		}
		if mistaken && phase.Period.Last.Before(day) {
			f.Set("item", phase.Period.Last.String())
		}
		if mistaken {
			return
		}
	}
}

func otherDayLines(f *form) []string {
	if day, err := civil.ParseDate(f.Get("item")); err == nil && day != f.env.Today {
		return []string{f.env.Text("correct-details.as_of", "Day", f.env.Date(day))}
	}
	return nil
}

var changeEmailForm = formKind{
	name: commands.ChangeEmail{}.Name(),
	prefill: func(f *form) bool {
		f.Set("email", f.person.Email())
		return true
	},
	fields:  (*form).emailField,
	command: func(f *form) commands.Command { return commands.ChangeEmail{Target: f.target(), Email: f.Get("email")} },
}

var changeNumberForm = formKind{
	name: commands.ChangeNumber{}.Name(),
	fields: func(f *form) templ.Component {
		return templ.Join(f.about("form.on_record", personLines), f.input(ui.Field{Name: "number", Short: true}))
	},
	command: func(f *form) commands.Command {
		return commands.ChangeNumber{Target: f.target(), Number: f.Get("number")}
	},
}
