package reports

import (
	"context"
	"slices"

	"github.com/a-h/templ"

	"domicile/domain/account"
	"domicile/internal/listing"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

func readDataQuality(ctx context.Context, reader *projections.Reader, f *lists.Filters, query projections.DataQualityQuery) (templ.Component, projections.Freshness, error) {
	report, err := reader.DataQuality(ctx, query)
	return dataQualityBody(f, query.Kind, report), report.Freshness, err
}

// faultBars charts every kind, and counts the selected one, or all.
func faultBars(env ui.Env, selected projections.FaultKind, counts map[projections.FaultKind]int) (bars []ui.Bar, count int) {
	for _, kind := range listing.FaultKinds {
		findings := env.Here("kind", string(kind), "after", "", "before", "")
		bars = append(bars, ui.Bar{Label: env.Text("fault." + string(kind)), Value: counts[kind], URL: findings})
		if selected == "" || selected == kind {
			count += counts[kind]
		}
	}
	return bars, count
}

// mend links to the form that mends a finding.
func mend(env ui.Env, f projections.Finding) ui.Link {
	switch f.Kind {
	case projections.NoAddress:
		return ui.Link{Text: env.Text("add-address.title"), URL: page.FormURL(f.Person, "move", "")}
	case projections.OddEmail:
		return ui.Link{Text: env.Text("correct-details.title"), URL: page.FormURL(f.Person, "correct-details", "")}
	default:
		return ui.Link{Text: env.Text("person.correct_address"), URL: page.FormURL(f.Person, "correct-address", f.Wording.String())}
	}
}

// correctableKinds are those of the findings on a page that the user can correct together.
func correctableKinds(env ui.Env, findings []projections.Finding) []projections.FaultKind {
	return slices.DeleteFunc(slices.Clone(listing.FaultKinds), func(kind projections.FaultKind) bool {
		shown := slices.ContainsFunc(findings, func(f projections.Finding) bool { return f.Kind == kind })
		return !shown || !repair.Correctable(kind) || !env.User.May(account.Editor)
	})
}
