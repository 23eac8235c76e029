package privacy

import (
	"github.com/google/uuid"

	"domicile/internal/erasure"
	"domicile/internal/payroll"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// headsOf counts someone once who is on two payrolls.
func headsOf(known []payroll.Known) int {
	people := map[uuid.UUID]bool{}
	for _, k := range known {
		people[k.Person] = true
	}
	return len(people)
}

// whereabouts says in which part of a record a remnant is.
func whereabouts(env ui.Env, r erasure.Remnant) string {
	parts := []string{r.Number, env.Text("label." + string(r.Field))}
	if r.Account != "" {
		parts = append(parts, env.Text("remnants.account", "Name", r.Account))
	}
	if r.Held {
		parts = append(parts, env.Text("hold.title"))
	}
	return page.Join(" · ", parts...)
}
