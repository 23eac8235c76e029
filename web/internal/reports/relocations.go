package reports

import (
	"context"

	"github.com/a-h/templ"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

var relocationsReport = reportKind{
	name: "relocations",
	filters: func(f *lists.Filters) templ.Component {
		scope := ui.Select(f.Form, ui.Field{Name: "scope", Label: f.Env.Text("report.relocations.scope")}, []ui.Option{
			{Label: f.Env.Text("filter.all")},
			{Value: "between", Label: f.Env.Text("report.relocations.between")},
		})
		return templ.Join(f.PeriodFilter(), f.CountryFilter(), scope)
	},
	parse: func(f *lists.Filters) reportQuery {
		query := relocationsQuery(f)
		return func(ctx context.Context, reader *projections.Reader) (templ.Component, projections.Freshness, error) {
			report, err := reader.Relocations(ctx, query)
			return relocationsBody(f, query, report), report.Freshness, err
		}
	},
	export: func(f *lists.Filters) exporter.List { return exporter.Relocations(relocationsQuery(f)) },
}

func relocationsQuery(f *lists.Filters) projections.RelocationsQuery {
	return projections.RelocationsQuery{
		Period: f.ReadPeriod(), Country: f.Country(), BetweenCities: lists.OneOf(f, "scope", "between") != "", Paging: f.Paging(),
	}
}

func routeBars(f *lists.Filters, routes []projections.Route) []ui.Bar {
	var bars []ui.Bar
	for _, route := range routes[:min(chartBars, len(routes))] {
		label := placeWords(f, route.From) + " → " + placeWords(f, route.To)
		if route.From == route.To {
			label = f.Env.Text("report.relocations.within", "City", placeWords(f, route.To))
		}
		bars = append(bars, ui.Bar{Label: label, Value: route.Moves})
	}
	return bars
}
