package web

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/a-h/templ"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/web/ui"
)

// detail is one value of something that changes over time.
type detail struct {
	value, period string
	actions       []ui.Link
}

// spans lists a series, newest first, with one line for the changes of one day. A lone value needs no period.
// actions may be nil. It is given those changes, and a day on which their value holds.
func spans[T comparable](env ui.Env, series []domain.Dated[T], words func(T) string, actions func([]domain.Dated[T], civil.Date) []ui.Link) []detail {
	var list []detail
	var last civil.Date
	for rest := series; len(rest) > 0; {
		item := rest[len(rest)-1]
		first := len(rest) - 1
		for first > 0 && rest[first-1].From == item.From {
			first--
		}
		d := detail{value: words(item.Value)}
		if len(series) > 1 {
			if d.period = periodWords(env, item.From, last); actions != nil {
				d.actions = actions(rest[first:], cmp.Or(item.From, last))
			}
		}
		list, rest, last = append(list, d), rest[:first], item.From.AddDays(-1)
	}
	return list
}

// details is [spans] with the ways to mend each line. retract is the command that takes a change back.
func details[T comparable](v personView, series []domain.Dated[T], words func(T) string, retract string) []detail {
	return spans(v.env, series, words, func(changes []domain.Dated[T], day civil.Date) []ui.Link {
		links := []ui.Link{v.action("person.correct", "correct-details", day.String())}
		for _, c := range changes {
			link := v.action("person.retract", retract, c.ID.String())
			if len(changes) > 1 {
				link.Text = v.env.Text("person.retract_part", "Part", factWords(v.env, c.Changed))
			}
			if !c.From.IsZero() {
				links = append(links, link)
			}
		}
		return links
	})
}

func factWords(env ui.Env, facts domain.FactSet) string {
	labels := facts.Names()
	for i, name := range labels {
		labels[i] = env.Text("label." + name)
	}
	return join(", ", labels...)
}

// dated shows the values that a form's change will lie between, if the person could be read.
func (f *form) dated(list func(*form) []detail) templ.Component {
	if f.person == nil {
		return templ.NopComponent
	}
	return datedValues(list(f))
}

func (v personView) numbers() []detail {
	list := []detail{{value: v.Numbers().Current}}
	for _, former := range slices.Backward(v.Numbers().Former) {
		list = append(list, detail{value: former, period: v.env.Text("person.former")})
	}
	return list
}

func (v personView) employments() []detail {
	all := v.Employments()
	var list []detail
	for i, e := range slices.Backward(all) {
		d := detail{value: periodWords(v.env, e.HiredOn, e.LeftOn)}
		d.actions = []ui.Link{v.action("person.correct", "correct-employment-dates", e.ID.String())}
		if i == len(all)-1 && !e.LeftOn.IsZero() {
			d.actions = append(d.actions, v.action("retract-employment-end.title", "retract-employment-end", e.ID.String()))
		}
		if len(all) > 1 {
			d.actions = append(d.actions, v.action("person.retract", "retract-employment", e.ID.String()))
		}
		list = append(list, d)
	}
	return list
}

func (v personView) nextEmploymentStep() string {
	if all := v.Employments(); len(all) > 0 && all[len(all)-1].LeftOn.IsZero() {
		return "end-employment"
	}
	return "resume-employment"
}

// retracted lists what can be reinstated, in the words of its retraction.
func (v personView) retracted() []detail {
	var list []detail
	for _, s := range v.stories {
		command, item, gone := retraction(s.Event)
		if command == "" {
			continue
		}
		action := v.action("person.reinstate", command, item.String())
		list = slices.DeleteFunc(list, func(d detail) bool { return d.actions[0] == action })
		if gone {
			list = append(list, detail{value: s.comparisons[0].old, period: s.comparisons[0].label, actions: []ui.Link{action}})
		}
	}
	return list
}

// retraction names the item that an event retracts or brings back, and the command that reinstates it.
func retraction(event domain.Event) (command string, item uuid.UUID, gone bool) {
	switch e := event.(type) {
	case domain.MoveRetracted:
		return "reinstate-move", e.Residence, true
	case domain.MoveReinstated:
		return "reinstate-move", e.Residence, false
	case domain.RenamingRetracted:
		return "reinstate-renaming", e.Renaming, true
	case domain.RenamingReinstated:
		return "reinstate-renaming", e.Renaming, false
	case domain.NameChangeRetracted:
		return "reinstate-name-change", e.NameChange, true
	case domain.NameChangeReinstated:
		return "reinstate-name-change", e.NameChange, false
	case domain.TransferRetracted:
		return "reinstate-transfer", e.Transfer, true
	case domain.TransferReinstated:
		return "reinstate-transfer", e.Transfer, false
	case domain.EmploymentRetracted:
		return "reinstate-employment", e.Employment, true
	case domain.EmploymentReinstated:
		return "reinstate-employment", e.Employment, false
	default:
		return "", uuid.Nil, false
	}
}
