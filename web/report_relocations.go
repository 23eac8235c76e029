package web

import (
	"context"

	"github.com/a-h/templ"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/ui"
)

var relocationsReport = reportKind{
	name: "relocations",
	filters: func(f *filters) templ.Component {
		scope := ui.Select(f.Form, ui.Field{Name: "scope", Label: f.env.Text("report.relocations.scope")}, []ui.Option{
			{Label: f.env.Text("filter.all")},
			{Value: "between", Label: f.env.Text("report.relocations.between")},
		})
		return templ.Join(f.periodFilter(), f.countryFilter(), scope)
	},
	parse: func(f *filters) reportQuery {
		query := f.relocationsQuery()
		return func(ctx context.Context, reader *projections.Reader) (templ.Component, projections.Freshness, error) {
			report, err := reader.Relocations(ctx, query)
			return relocationsBody(f, query, report), report.Freshness, err
		}
	},
	export: func(f *filters) exporter.List { return exporter.Relocations(f.relocationsQuery()) },
}

func (f *filters) relocationsQuery() projections.RelocationsQuery {
	return projections.RelocationsQuery{
		Period: f.period(), Country: f.country(), BetweenCities: oneOf(f, "scope", "between") != "", Paging: f.paging(),
	}
}

func routeBars(f *filters, routes []projections.Route) []ui.Bar {
	var bars []ui.Bar
	for _, route := range routes[:min(chartBars, len(routes))] {
		label := placeWords(f, route.From) + " → " + placeWords(f, route.To)
		if route.From == route.To {
			label = f.env.Text("report.relocations.within", "City", placeWords(f, route.To))
		}
		bars = append(bars, ui.Bar{Label: label, Value: route.Moves})
	}
	return bars
}
