package history

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// Differences sets old beside new for two states of one person, whatever events lie between them.
func Differences(env ui.Env, before, after *domain.Person) []Comparison {
	n := Narrator{Env: env}
	if before.Listed() != after.Listed() {
		listed := map[bool]string{true: env.Text("repair.listed"), false: env.Text("repair.unlisted")}
		n.Compare("repair.registration", listed[before.Listed()], listed[after.Listed()])
		n.Show("label.address", n.addressOn(before, env.Today))
		return n.Comparisons
	}
	n.compareOverTime("label.address", before, after, n.addressOn)
	n.compareOverTime("label.postal_address", before, after, n.postalAddressOn)
	n.compareOverTime("label.name", before, after, func(p *domain.Person, day civil.Date) string { return p.DetailsOn(day).Name.Full() })
	n.compareOverTime("label.assignment", before, after, func(p *domain.Person, day civil.Date) string {
		return page.AssignmentWords(env, p.DetailsOn(day).Assignment)
	})
	n.CompareFacts(before.DetailsOn(env.Today), after.DetailsOn(env.Today), domain.Alone, domain.InParticulars)
	n.Compare("label.employment", employmentsWords(env, before), employmentsWords(env, after))
	return n.Comparisons
}

// compareOverTime adds a line for each day on which a difference begins.
func (n *Narrator) compareOverTime(label string, before, after *domain.Person, on func(*domain.Person, civil.Date) string) {
	none, last := n.Env.Text("value.none"), Comparison{}
	for _, day := range domain.TurningDays(before, after) {
		pair := Comparison{Old: cmp.Or(on(before, day), none), New: cmp.Or(on(after, day), none)}
		if line := pair; pair != last && pair.Old != pair.New {
			if line.Label = n.Env.Text(label); day != domain.Always().First {
				line.Label += " " + n.Env.Text("repair.from", "Day", n.Env.Date(day))
			}
			n.Comparisons = append(n.Comparisons, line)
		}
		last = pair
	}
}

func (n *Narrator) addressOn(p *domain.Person, day civil.Date) string {
	return n.Address(p.Timeline().AddressOn(day))
}

func employmentsWords(env ui.Env, p *domain.Person) string {
	var periods []string
	for _, e := range p.Employments() {
		periods = append(periods, page.PeriodWords(env, e.HiredOn, e.LeftOn))
	}
	return strings.Join(periods, "; ")
}
