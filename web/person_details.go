package web

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/web/ui"
)

// detail is one value of something that changes over time.
type detail struct {
	value, period string
	actions       []ui.Link
}

// details lists a series, newest first. A lone value needs no period.
func details[T comparable](v personView, series []domain.Dated[T], words func(T) string, retract string) []detail {
	var list []detail
	var last civil.Date
	for _, item := range slices.Backward(series) {
		d := detail{value: words(item.Value)}
		if len(series) > 1 {
			d.period = periodWords(v.env, item.From, last)
			// Any day on which the value holds picks it for correcting.
			d.actions = []ui.Link{v.action("person.correct", "correct-details", cmp.Or(item.From, last).String())}
		}
		if !item.From.IsZero() {
			d.actions = append(d.actions, v.action("person.retract", retract, item.ID.String()))
			last = item.From.AddDays(-1)
		}
		list = append(list, d)
	}
	return list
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
