package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/projections"
	"domicile/web/ui"
)

func personURL(id uuid.UUID) string { return "/people/" + id.String() }

// formURL opens a command's form, about an item if one is given.
func formURL(person uuid.UUID, command, item string) string {
	if item == "" || item == uuid.Nil.String() {
		return personURL(person) + "/" + command
	}
	return personURL(person) + "/" + command + "?item=" + url.QueryEscape(item)
}

// join leaves out what is empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// listName puts the family name first, as lists are sorted.
func listName(name domain.Name) string { return join(", ", name.Family, name.Given) }

// postal is an address on one line, in its country's order.
func postal(a domain.Address) string { return strings.Join(a.Lines(), ", ") }

func addressWords(env ui.Env, a domain.Address) string {
	if a == (domain.Address{}) {
		return ""
	}
	return postal(a) + ", " + env.Locale.Country(a.Country)
}

func assignmentWords(env ui.Env, a domain.Assignment) string {
	return cmp.Or(join(" · ", a.Department, a.PayrollGroup), env.Text("value.none"))
}

// transferWords names only the values that a transfer changed.
func transferWords(env ui.Env, transfer domain.Dated[domain.Assignment]) string {
	var words []string
	for _, fact := range transfer.Changed.Names() {
		words = append(words, cmp.Or(assignmentValues(transfer.Value).Get(fact), env.Text("value.none")))
	}
	return cmp.Or(join(" · ", words...), env.Text("value.none"))
}

func assignmentValues(a domain.Assignment) url.Values {
	return url.Values{"department": {a.Department}, "payroll_group": {a.PayrollGroup}}
}

// periodWords takes a zero date as an unknown start, or an open end.
func periodWords(env ui.Env, first, last civil.Date) string {
	key := "period.between"
	switch {
	case first.IsZero() && last.IsZero():
		key = "period.unknown_start"
	case first.IsZero():
		key = "period.until"
	case last.IsZero() && first.After(env.Today):
		key = "period.from"
	case last.IsZero():
		key = "period.since"
	}
	return env.Text(key, "First", env.Date(first), "Last", env.Date(last))
}

func entryStatus(env ui.Env, on civil.Date, e projections.Entry) string {
	return statusWords(env, on, e.HiredOn, e.LeftOn, e.RehiredOn)
}

// phaseStatus takes what holds on the day shown, and the day after which a rehire is still planned.
func phaseStatus(env ui.Env, phase domain.Phase, today civil.Date) string {
	return statusWords(env, phase.Period.First, phase.Employment.HiredOn, phase.Employment.LeftOn, phase.PlannedRehire(today))
}

// statusWords is empty for someone who simply works here.
func statusWords(env ui.Env, on, hiredOn, leftOn, plannedRehire civil.Date) string {
	switch {
	case !plannedRehire.IsZero():
		return env.Text("status.joining", "Day", env.Date(plannedRehire))
	case !leftOn.IsZero() && leftOn.Before(on):
		return env.Text("status.left", "Day", env.Date(leftOn))
	case hiredOn.After(on):
		return env.Text("status.joining", "Day", env.Date(hiredOn))
	case leftOn.After(env.Today.AddDays(-1)):
		return env.Text("status.leaving", "Day", env.Date(leftOn))
	default:
		return ""
	}
}
