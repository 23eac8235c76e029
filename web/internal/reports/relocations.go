package reports

import (
	"context"

	"github.com/a-h/templ"

	"domicile/domain"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

func readRelocations(ctx context.Context, reader *projections.Reader, f *lists.Filters, query projections.RelocationsQuery) (templ.Component, projections.Freshness, error) {
	report, err := reader.Relocations(ctx, query)
	return relocationsBody(f, query, report), report.Freshness, err
}

func routeBars(f *lists.Filters, period domain.Period, routes []projections.Route) []ui.Bar {
	var bars []ui.Bar
	for _, route := range routes[:min(chartBars, len(routes))] {
		bars = append(bars, ui.Bar{Label: routeWords(f, route), Value: route.Moves, URL: routeURL(period, route)})
	}
	return bars
}

func routeWords(f *lists.Filters, route projections.Route) string {
	if route.From == route.To {
		return f.Env.Text("report.relocations.within", "City", placeWords(f, route.To))
	}
	return placeWords(f, route.From) + " → " + placeWords(f, route.To)
}
