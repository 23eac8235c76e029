package record

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/web/internal/history"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Detail is one value of something that changes over time.
type Detail struct {
	Value, Period string
	actions       []ui.Link
}

// Spans lists a series, newest first, with one line for the changes of one day. A lone value needs no period.
// actions may be nil. It is given those changes, and a day on which their value holds.
func Spans[T comparable](env ui.Env, series []domain.Dated[T], words func(T) string, actions func([]domain.Dated[T], civil.Date) []ui.Link) []Detail {
	var list []Detail
	var last civil.Date
	for rest := series; len(rest) > 0; {
		item := rest[len(rest)-1]
		first := len(rest) - 1
		for first > 0 && rest[first-1].From == item.From {
			first--
		}
		d := Detail{Value: words(item.Value)}
		if len(series) > 1 {
			if d.Period = page.PeriodWords(env, item.From, last); actions != nil {
				d.actions = actions(rest[first:], cmp.Or(item.From, last))
			}
		}
		list, rest, last = append(list, d), rest[:first], item.From.AddDays(-1)
	}
	return list
}

// Details is [Spans] with the ways to mend each line. retract is the command that takes a change back.
func Details[T comparable](v View, series []domain.Dated[T], words func(T) string, retract string) []Detail {
	return Spans(v.Env, series, words, func(changes []domain.Dated[T], day civil.Date) []ui.Link {
		links := []ui.Link{v.Action("correct-details.title", "correct-details", day.String())}
		for _, c := range changes {
			link := v.Action(retract+".title", retract, c.ID.String())
			if len(changes) > 1 {
				link.Text = v.Env.Text("person.retract_part", "Part", factWords(v.Env, c.Changed))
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
	return page.Join(", ", labels...)
}

// NumberDetails lists the personnel number, and then the former ones.
func (v View) NumberDetails() []Detail {
	list := []Detail{{Value: v.Numbers().Current}}
	for _, former := range slices.Backward(v.Numbers().Former) {
		list = append(list, Detail{Value: former, Period: v.Env.Text("person.former")})
	}
	return list
}

// EmploymentDetails lists the employments, newest first.
func (v View) EmploymentDetails() []Detail {
	all := v.Employments()
	var list []Detail
	for i, e := range slices.Backward(all) {
		d := Detail{Value: page.PeriodWords(v.Env, e.HiredOn, e.LeftOn)}
		if v.Own && e.HiredOn.IsZero() && e.LeftOn.IsZero() {
			continue
		}
		d.actions = v.Actions(e.ID, "correct-employment-dates")
		if i == len(all)-1 && !e.LeftOn.IsZero() {
			d.actions = append(d.actions, v.Actions(e.ID, "retract-employment-end")...)
		}
		if len(all) > 1 {
			d.actions = append(d.actions, v.Actions(e.ID, "retract-employment")...)
		}
		list = append(list, d)
	}
	return list
}

// retracted lists what can be reinstated, in the words of its retraction.
func (v View) retracted() []Detail {
	var list []Detail
	for _, r := range v.Chronicle.Retractions() {
		if told := history.Retracted(v.Env, v.Person, r.Kind, r.Item); told.Old != "" {
			list = append(list, Detail{Value: told.Old, Period: told.Label, actions: append(v.Actions(r.Item, r.Command), v.Added.forItem[r.Item]...)})
		}
	}
	return list
}

// Pair is a value under its label.
type Pair struct{ Label, Value string }

// FactPairs lists those of some facts that have a value on the day shown.
func (v View) FactPairs(facts ...domain.Fact) (list []Pair) {
	details := v.DetailsOn(v.Env.Today)
	for _, fact := range facts {
		if value := v.Env.Value(fact, details); value != "" {
			list = append(list, Pair{v.Env.Label(fact), value})
		}
	}
	return list
}

// officePairs say who the person is at work.
func (v View) officePairs() []Pair {
	list := append(v.FactPairs(domain.PersonFacts(domain.InName)...), Pair{v.Env.Text("label.number"), v.Numbers().Current})
	if former := v.Numbers().Former; len(former) > 0 {
		list = append(list, Pair{v.Env.Text("label.former_numbers"), strings.Join(former, ", ")})
	}
	list = append(list, v.FactPairs(domain.PersonFacts(domain.InAssignment)...)...)
	if v.Email() != "" {
		list = append(list, Pair{v.Env.Text("label.email"), v.Email()})
	}
	return list
}

// changing leaves out a value that never changed, which the page shows elsewhere.
func changing(list []Detail) []Detail {
	if len(list) < 2 {
		return nil
	}
	return list
}

// ResidenceDetails lists every wording, newest first, as the other details are.
func (v View) ResidenceDetails() (list []Detail) {
	for _, r := range v.Timeline() {
		for i, w := range r.Wordings {
			d := Detail{Value: page.AddressWords(v.Env, w.Address), Period: v.stay(r)}
			if i > 0 {
				d.Period = v.Env.Text("person.renamed", "Day", v.Env.Date(w.Period.First))
			}
			list = append(list, d)
		}
	}
	slices.Reverse(list)
	return list
}

// AssignmentDetails lists the departments and payroll groups, newest first.
func (v View) AssignmentDetails() []Detail {
	return Details(v, v.Assignments(), func(a domain.Assignment) string { return page.AssignmentWords(v.Env, a) }, "retract-transfer")
}

// NameDetails lists every name, newest first.
func (v View) NameDetails() []Detail {
	return Details(v, v.Names(), domain.Name.Full, "retract-name-change")
}
