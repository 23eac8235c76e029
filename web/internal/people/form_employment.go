package people

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
	"domicile/web/internal/form"
	"domicile/web/internal/page"
)

var employmentForms = []form.Kind{
	endEmploymentForm, retractEmploymentEndForm, resumeEmploymentForm,
	correctEmploymentDatesForm, retractEmploymentForm, reinstateEmploymentForm,
}

var endEmploymentForm = form.Kind{
	Name: commands.EndEmployment{}.Name(),
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(f.About("label.employment", employmentLines), f.Date("on", "label.left_on", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.EndEmployment{Target: f.Target(), On: f.Get("on")}
	},
}

var resumeEmploymentForm = form.Kind{
	Name: commands.ResumeEmployment{}.Name(),
	Fields: func(f *form.Form) templ.Component {
		return templ.Join(f.About("form.on_record", employmentLines), f.Date("on", "label.hired_on", false))
	},
	Command: func(f *form.Form) commands.Command {
		return commands.ResumeEmployment{Target: f.Target(), On: f.Get("on")}
	},
}

var correctEmploymentDatesForm = form.Kind{
	Name: commands.CorrectEmploymentDates{}.Name(),
	Prefill: func(f *form.Form) bool {
		e, ok := employmentOf(f)
		f.Set("item", e.ID.String())
		f.Set("hired_on", f.Env.Date(e.HiredOn))
		if !e.LeftOn.IsZero() {
			f.Set("left_on", f.Env.Date(e.LeftOn))
		}
		return ok
	},
	Fields: func(f *form.Form) templ.Component {
		fields := []templ.Component{f.About("form.on_record", employmentLines), f.Date("hired_on", "label.hired_on", true)}
		if f.Has("left_on") {
			fields = append(fields, f.Date("left_on", "label.left_on", false))
		}
		return templ.Join(fields...)
	},
	Command: func(f *form.Form) commands.Command {
		return commands.CorrectEmploymentDates{Target: f.Target(), Employment: f.Get("item"), HiredOn: f.Given("hired_on"), LeftOn: f.Given("left_on")}
	},
}

var (
	retractEmploymentEndForm = form.Confirmation("label.employment", employmentLines, func(f *form.Form) commands.Command {
		return commands.RetractEmploymentEnd{Target: f.Target(), Employment: f.Get("item")}
	})
	retractEmploymentForm = form.Confirmation("label.employment", employmentLines, func(f *form.Form) commands.Command {
		return commands.RetractEmployment{Target: f.Target(), Employment: f.Get("item")}
	})
	reinstateEmploymentForm = form.Confirmation("label.employment", employmentLines, func(f *form.Form) commands.Command {
		return commands.ReinstateEmployment{Target: f.Target(), Employment: f.Get("item")}
	})
)

// employmentOf is the one asked for, or else the latest.
func employmentOf(f *form.Form) (domain.Employment, bool) {
	if all := f.Person.Employments(); f.Get("item") == "" && len(all) > 0 {
		return all[len(all)-1], true
	}
	return f.Person.Employment(f.Item())
}

func employmentLines(f *form.Form) []string {
	if e, ok := employmentOf(f); ok {
		return []string{page.PeriodWords(f.Env, e.HiredOn, e.LeftOn)}
	}
	return nil
}
