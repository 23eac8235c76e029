package people

import (
	"cmp"
	"net/url"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/ui"
)

var detailForms = []form.Kind{correctDetailsForm, changeEmailForm, ChangeContactForm, changeCustomFieldsForm, changeNumberForm}

// The item is a day on which the name and assignment to correct hold.
var correctDetailsForm = form.Kind{
	Name: commands.CorrectDetails{}.Name(),
	Prefill: func(f *form.Form) bool {
		f.Set("item", cmp.Or(f.Get("item"), f.Env.Today.String()))
		day, err := civil.ParseDate(f.Get("item"))
		f.SetFacts(f.Person.DetailsOn(day), f.Env.Facts()...)
		return err == nil
	},
	FindAgain: findMistake,
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(
			f.About("form.on_record", otherDayLines),
			nameFields(f), f.Input(ui.Field{Name: "number", Short: true}), emailField(f), f.Facts(slices.Concat(particulars, assignmentFacts, f.Env.Fields().Facts())...),
		)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.WithFacts(commands.CorrectDetails{Target: f.Target(), On: f.Get("item"), Custom: f.Custom()}, f.GivenFact)
	},
}

// findMistake goes back to the last day that has the values which the user corrected,
// so that a name or transfer that somebody has recorded since is not taken for the mistake.
func findMistake(f *form.Form, shown url.Values) {
	day, err := civil.ParseDate(f.Get("item"))
	for _, phase := range slices.Backward(f.Person.Phases()) {
		if err != nil || phase.Period.First.After(day) {
			continue
		}
		mistaken := !slices.ContainsFunc(slices.Concat(nameFacts, assignmentFacts), func(fact domain.Fact) bool {
			was := shown.Get(fact.Name)
			return f.Get(fact.Name) != was && fact.Of(domain.Details{Name: phase.Name, Assignment: phase.Assignment}) != was
		})
		if mistaken && phase.Period.Last.Before(day) {
			f.Set("item", phase.Period.Last.String())
		}
		if mistaken {
			return
		}
	}
}

func otherDayLines(f *form.Form) []string {
	if day, err := civil.ParseDate(f.Get("item")); err == nil && day != f.Env.Today {
		return []string{f.Env.Text("correct-details.as_of", "Day", f.Env.Date(day))}
	}
	return nil
}

var changeEmailForm = form.Kind{
	Name: commands.ChangeEmail{}.Name(),
	Prefill: func(f *form.Form) bool {
		f.Set("email", f.Person.Email())
		return true
	},
	Fields: emailField,
	Command: func(f *form.Form) commands.Command {
		return commands.ChangeEmail{Target: f.Target(), Email: f.Get("email")}
	},
}

// ChangeContactForm is also the model for an employee's request.
var ChangeContactForm = form.Kind{
	Name: commands.ChangeContact{}.Name(),
	Prefill: func(f *form.Form) bool {
		f.SetFacts(f.Person.DetailsOn(f.Env.Today), domain.ContactFacts()...)
		return true
	},
	Fields: func(f *form.Form) templ.Component { return f.AllFacts(domain.ContactFacts()...) },
	Command: func(f *form.Form) commands.Command {
		return commands.WithFacts(commands.ChangeContact{Target: f.Target()}, f.GivenFact)
	},
}

var changeCustomFieldsForm = form.Kind{
	Name: commands.ChangeCustomFields{}.Name(),
	Prefill: func(f *form.Form) bool {
		f.SetFacts(f.Person.DetailsOn(f.Env.Today), f.Env.Fields().Facts()...)
		return true
	},
	Obstacle: func(f *form.Form) domain.Refusal {
		if len(f.Env.Fields().InUse()) == 0 {
			return domain.Refusal{{Code: "field.none"}}
		}
		return nil
	},
	Fields: func(f *form.Form) templ.Component { return f.AllFacts(f.Env.Fields().Facts()...) },
	Command: func(f *form.Form) commands.Command {
		return commands.ChangeCustomFields{Target: f.Target(), Custom: f.Custom()}
	},
}

var changeNumberForm = form.Kind{
	Name: commands.ChangeNumber{}.Name(),
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(f.About("form.on_record", personLines), f.Input(ui.Field{Name: "number", Short: true}))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.ChangeNumber{Target: f.Target(), Number: f.Get("number")}
	},
}
