package web

import (
	"path"

	"github.com/google/uuid"

	"domicile/internal/erasure"
	"domicile/internal/exporter"
	"domicile/internal/payroll"
	"domicile/projections"
	"domicile/web/ui"
)

// exportPayrollNumbers is served at /people/{id}/erase/export.
func exportPayrollNumbers(f *filters) exporter.List {
	id, _ := uuid.Parse(path.Base(path.Dir(path.Dir(f.env.URL.Path)))) // the nil id is nobody's
	return exporter.PayrollNumbers(projections.PayrollNumbers(id))
}

func exportPayrollNumbersOfLeavers(f *filters) exporter.List {
	return exporter.PayrollNumbers(projections.PayrollNumbersOfLeavers(f.env.Today))
}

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
	return join(" · ", parts...)
}
