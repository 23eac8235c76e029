package web

import (
	"context"

	"github.com/a-h/templ"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/ui"
)

var faultKinds = []projections.FaultKind{
	projections.NoAddress, projections.DoubtfulPostcode, projections.DoubtfulRegion, projections.OddEmail, projections.CorrectedOften,
}

var dataQualityReport = reportKind{
	name: "data-quality",
	filters: func(f *filters) templ.Component {
		options := []ui.Option{{Label: f.env.Text("filter.all")}}
		for _, kind := range faultKinds {
			options = append(options, ui.Option{Value: string(kind), Label: f.env.Text("fault." + string(kind))})
		}
		return templ.Join(ui.Select(f.Form, ui.Field{Name: "kind", Label: f.env.Text("report.data-quality.kind")}, options), f.countryFilter())
	},
	parse: func(f *filters) reportQuery {
		query := f.dataQualityQuery()
		return func(ctx context.Context, reader *projections.Reader) (templ.Component, projections.Freshness, error) {
			report, err := reader.DataQuality(ctx, query)
			return dataQualityBody(f, query.Kind, report), report.Freshness, err
		}
	},
	export: func(f *filters) exporter.List { return exporter.DataQuality(f.dataQualityQuery(), f.env.Problem) },
}

func (f *filters) dataQualityQuery() projections.DataQualityQuery {
	return projections.DataQualityQuery{Today: f.env.Today, Kind: oneOf(f, "kind", faultKinds...), Country: f.country(), Paging: f.paging()}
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
		return ui.Link{Text: env.Text("add-address.title"), URL: formURL(f.Person, "move", "")}
	case projections.OddEmail:
		return ui.Link{Text: env.Text("correct-details.title"), URL: formURL(f.Person, "correct-details", "")}
	default:
		return ui.Link{Text: env.Text("person.correct_address"), URL: formURL(f.Person, "correct-address", f.Wording.String())}
	}
}
