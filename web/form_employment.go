package web

import (
	"github.com/a-h/templ"

	"domicile/commands"
	"domicile/domain"
)

var endEmploymentForm = formKind{
	name: commands.EndEmployment{}.Name(),
	fields: func(f *form) templ.Component {
		return templ.Join(f.about("label.employment", employmentLines), f.date("on", "label.left_on", false))
	},
	command: func(f *form) commands.Command { return commands.EndEmployment{Target: f.target(), On: f.Get("on")} },
}

var resumeEmploymentForm = formKind{
	name: commands.ResumeEmployment{}.Name(),
	fields: func(f *form) templ.Component {
		return templ.Join(f.about("form.on_record", employmentLines), f.date("on", "label.hired_on", false))
	},
	command: func(f *form) commands.Command { return commands.ResumeEmployment{Target: f.target(), On: f.Get("on")} },
}

var correctEmploymentDatesForm = formKind{
	name: commands.CorrectEmploymentDates{}.Name(),
	prefill: func(f *form) bool {
		e, ok := f.employment()
		f.Set("item", e.ID.String())
		f.Set("hired_on", f.env.Date(e.HiredOn))
		if !e.LeftOn.IsZero() {
			f.Set("left_on", f.env.Date(e.LeftOn))
		}
		return ok
	},
	fields: func(f *form) templ.Component {
		fields := []templ.Component{f.about("form.on_record", employmentLines), f.date("hired_on", "label.hired_on", true)}
		if f.Has("left_on") {
			fields = append(fields, f.date("left_on", "label.left_on", false))
		}
		return templ.Join(fields...)
	},
	command: func(f *form) commands.Command {
		return commands.CorrectEmploymentDates{Target: f.target(), Employment: f.Get("item"), HiredOn: f.given("hired_on"), LeftOn: f.given("left_on")}
	},
}

var (
	retractEmploymentEndForm = confirmation("label.employment", employmentLines, func(f *form) commands.Command {
		return commands.RetractEmploymentEnd{Target: f.target(), Employment: f.Get("item")}
	})
	retractEmploymentForm = confirmation("label.employment", employmentLines, func(f *form) commands.Command {
		return commands.RetractEmployment{Target: f.target(), Employment: f.Get("item")}
	})
	reinstateEmploymentForm = confirmation("label.employment", employmentLines, func(f *form) commands.Command {
		return commands.ReinstateEmployment{Target: f.target(), Employment: f.Get("item")}
	})
)

// employment is the one asked for, or else the latest.
func (f *form) employment() (domain.Employment, bool) {
	if all := f.person.Employments(); f.Get("item") == "" && len(all) > 0 {
		return all[len(all)-1], true
	}
	return f.person.Employment(f.item())
}

func employmentLines(f *form) []string {
	if e, ok := f.employment(); ok {
		return []string{periodWords(f.env, e.HiredOn, e.LeftOn)}
	}
	return nil
}
