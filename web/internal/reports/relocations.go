package reports

import (
	"context"

	"github.com/a-h/templ"

	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

func readRelocations(ctx context.Context, reader *projections.Reader, f *lists.Filters, query projections.RelocationsQuery) (templ.Component, projections.Freshness, error) {
	report, err := reader.Relocations(ctx, query)
	return relocationsBody(f, query, report), report.Freshness, err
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
