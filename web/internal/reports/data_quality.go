package reports

import (
	"context"
	"slices"

	"github.com/a-h/templ"

	"domicile/domain/account"
	"domicile/internal/exporter"
	"domicile/internal/repair"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

var faultKinds = []projections.FaultKind{
	projections.NoAddress, projections.DoubtfulPostcode, projections.DoubtfulRegion, projections.OddEmail, projections.CorrectedOften,
}

var dataQualityReport = reportKind{
	name: "data-quality",
	filters: func(f *lists.Filters) templ.Component {
		options := []ui.Option{{Label: f.Env.Text("filter.all")}}
		for _, kind := range faultKinds {
			options = append(options, ui.Option{Value: string(kind), Label: f.Env.Text("fault." + string(kind))})
		}
		return templ.Join(ui.Select(f.Form, ui.Field{Name: "kind", Label: f.Env.Text("report.data-quality.kind")}, options), f.CountryFilter())
	},
	parse: func(f *lists.Filters) reportQuery {
		query := dataQualityQuery(f)
		return func(ctx context.Context, reader *projections.Reader) (templ.Component, projections.Freshness, error) {
			report, err := reader.DataQuality(ctx, query)
			return dataQualityBody(f, query.Kind, report), report.Freshness, err
		}
	},
	export: func(f *lists.Filters) exporter.List { return exporter.DataQuality(dataQualityQuery(f), f.Env.Problem) },
}

func dataQualityQuery(f *lists.Filters) projections.DataQualityQuery {
	return projections.DataQualityQuery{Today: f.Env.Today, Kind: lists.OneOf(f, "kind", faultKinds...), Country: f.Country(), Paging: f.Paging()}
}

// faultBars charts every kind, and counts the selected one, or all.
func faultBars(env ui.Env, selected projections.FaultKind, counts map[projections.FaultKind]int) (bars []ui.Bar, count int) {
	for _, kind := range faultKinds {
		bars = append(bars, ui.Bar{Label: env.Text("fault." + string(kind)), Value: counts[kind]})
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
	return slices.DeleteFunc(slices.Clone(faultKinds), func(kind projections.FaultKind) bool {
		shown := slices.ContainsFunc(findings, func(f projections.Finding) bool { return f.Kind == kind })
		return !shown || !repair.Correctable(kind) || !env.User.May(account.Editor)
	})
}
