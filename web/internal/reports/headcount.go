package reports

import (
	"cmp"
	"context"
	"slices"

	"github.com/a-h/templ"

	"domicile/internal/platform/country"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/ui"
)

func readHeadcount(ctx context.Context, reader *projections.Reader, f *lists.Filters, query projections.HeadcountQuery) (templ.Component, projections.Freshness, error) {
	report, err := reader.Headcount(ctx, query)
	// Equal counts go by the country's name, which depends on the language.
	codes := country.Codes(f.Env.Language())
	slices.SortFunc(report.Countries, func(a, b projections.Residents) int {
		return cmp.Or(b.People-a.People, slices.Index(codes, a.Country)-slices.Index(codes, b.Country))
	})
	return headcountBody(f, query, report), report.Freshness, err
}

func sumResidents(places []projections.Residents) (people int) {
	for _, place := range places {
		people += place.People
	}
	return people
}

func residentBars(f *lists.Filters, query projections.HeadcountQuery, places []projections.Residents) []ui.Bar {
	var bars []ui.Bar
	for _, place := range places[:min(chartBars, len(places))] {
		label := f.Env.Locale.Country(place.Country)
		if place.City != "" {
			label = placeWords(f, place.Place)
		}
		bars = append(bars, ui.Bar{Label: label, Value: place.People, URL: residentsURL(f.Env, query, place.Place)})
	}
	return bars
}
