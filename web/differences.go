package web

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/web/ui"
)

// differences sets old beside new for two states of one person, whatever events lie between them.
func differences(env ui.Env, before, after *domain.Person) []comparison {
	n := narrator{env: env}
	if before.Listed() != after.Listed() {
		listed := map[bool]string{true: env.Text("repair.listed"), false: env.Text("repair.unlisted")}
		n.compare("repair.registration", listed[before.Listed()], listed[after.Listed()])
		n.show("label.address", n.addressOn(before, env.Today))
		return n.comparisons
	}
	n.compareOverTime("label.address", before, after, n.addressOn)
	n.compareOverTime("label.name", before, after, func(p *domain.Person, day civil.Date) string { return p.DetailsOn(day).Name.Full() })
	n.compareOverTime("label.assignment", before, after, func(p *domain.Person, day civil.Date) string {
		return assignmentWords(env, p.DetailsOn(day).Assignment)
	})
	n.compare("label.number", before.Numbers().Current, after.Numbers().Current)
	n.compare("label.email", before.Email(), after.Email())
	n.compare("label.employment", employmentsWords(env, before), employmentsWords(env, after))
	return n.comparisons
}

// compareOverTime adds a line for each day on which a difference begins.
func (n *narrator) compareOverTime(label string, before, after *domain.Person, on func(*domain.Person, civil.Date) string) {
	days := slices.Concat([]civil.Date{domain.Always().First}, turningDays(before), turningDays(after))
	slices.SortFunc(days, civil.Date.Compare)
	none, last := n.env.Text("value.none"), comparison{}
	for _, day := range days {
		pair := comparison{old: cmp.Or(on(before, day), none), new: cmp.Or(on(after, day), none)}
		if line := pair; pair != last && pair.old != pair.new {
			if line.label = n.env.Text(label); day != domain.Always().First {
				line.label += " " + n.env.Text("repair.from", "Day", n.env.Date(day))
			}
			n.comparisons = append(n.comparisons, line)
		}
		last = pair
	}
}

func turningDays(p *domain.Person) (days []civil.Date) {
	for _, r := range p.Timeline() {
		for _, w := range r.Wordings {
			days = append(days, w.Period.First)
		}
	}
	for _, name := range p.Names() {
		days = append(days, name.From)
	}
	for _, assignment := range p.Assignments() {
		days = append(days, assignment.From)
	}
	return slices.DeleteFunc(days, civil.Date.IsZero)
}

func (n *narrator) addressOn(p *domain.Person, day civil.Date) string {
	if r, ok := p.Timeline().On(day); ok {
		return n.address(r.WordingOn(day).Address)
	}
	return ""
}

func employmentsWords(env ui.Env, p *domain.Person) string {
	var periods []string
	for _, e := range p.Employments() {
		periods = append(periods, periodWords(env, e.HiredOn, e.LeftOn))
	}
	return strings.Join(periods, "; ")
}
