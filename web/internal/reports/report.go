package reports

import (
	"cmp"
	"context"
	"net/http"

	"github.com/a-h/templ"

	"domicile/internal/listing"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// chartBars is how many rows of a table its chart shows.
const chartBars = 10

func (s server) reports(w http.ResponseWriter, r *http.Request) error {
	return page.Render(w, r, http.StatusOK, reportsPage())
}

// serve adds a report's page. Its title, filters, freshness line and exports follow from the descriptor,
// and read gives what stands below them. It runs only if the filters are valid.
func serve[Q, Row any](site page.Gate, report listing.List[Q, Row],
	read func(context.Context, *projections.Reader, *lists.Filters, Q) (templ.Component, projections.Freshness, error),
) {
	lists.Serve(site, report, func(w http.ResponseWriter, r *http.Request, f *lists.Filters, query Q) (err error) {
		var (
			body  templ.Component
			fresh projections.Freshness
		)
		if f.Valid() {
			if body, fresh, err = read(page.ToShow(r), site.Reader, f, query); err != nil {
				return err
			}
		}
		return page.Render(w, r, f.Status(), reportPage(report.Name, f, body, fresh, report.Rows(query).IsReport()))
	})
}

// filterField is the control for one of a report's filters.
func filterField(f *lists.Filters, report string, filter listing.Filter) templ.Component {
	switch filter.Name {
	case "country":
		return f.CountryFilter()
	case "on":
		return f.DayFilter()
	case "from", "until":
		return f.PeriodEnd(filter.Name, f.Env.Text("filter."+filter.Name))
	}
	field := ui.Field{Name: filter.Name, Label: f.Env.Text("report." + report + "." + filter.Name)}
	if filter.Kind == listing.Country {
		return f.CountryField(field)
	}
	if filter.Kind != listing.Choice {
		return ui.Input(f.Form, field)
	}
	options := []ui.Option{{Label: f.Env.Text("filter.all")}}
	for _, choice := range filter.Choices {
		key := "report." + report + "." + choice
		if filter.Texts != "" {
			key = filter.Texts + choice
		}
		if choice != filter.Default {
			options = append(options, ui.Option{Value: choice, Label: f.Env.Text(key)})
		}
	}
	return ui.Select(f.Form, field, options)
}

// placeWords names the country only where it is not the obvious one.
func placeWords(f *lists.Filters, place projections.Place) string {
	if place.Country == cmp.Or(f.Get("country"), f.Env.Country) || len(f.Choices.Countries) == 1 {
		return place.City
	}
	return place.City + " (" + place.Country + ")"
}
