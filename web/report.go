package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/a-h/templ"

	"domicile/internal/exporter"
	"domicile/projections"
)

// chartBars is how many rows of a table its chart shows.
const chartBars = 10

// reportKind is the page of one report. Its texts are "report.<name>.title" and ".hint".
type reportKind struct {
	name    string
	filters func(f *filters) templ.Component
	// parse reads the filters. What it returns runs only if they are valid.
	parse func(f *filters) reportQuery
	// export reads the same filters.
	export func(f *filters) exporter.List
}

type reportQuery func(ctx context.Context, reader *projections.Reader) (templ.Component, projections.Freshness, error)

func (s *server) reports(w http.ResponseWriter, r *http.Request) error {
	return render(w, r, http.StatusOK, reportsPage(reports))
}

func (s *server) report(kind reportKind) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		f, err := s.filters(r)
		if err != nil {
			return err
		}
		var (
			body  templ.Component
			fresh projections.Freshness
		)
		if read := kind.parse(f); f.valid() {
			if body, fresh, err = read(toShow(r), s.reader); err != nil {
				return err
			}
		}
		return render(w, r, f.status(), reportPage(kind, f, body, fresh))
	}
}

// placeWords names the country only where it is not the obvious one.
func placeWords(f *filters, place projections.Place) string {
	if place.Country == cmp.Or(f.Get("country"), f.env.Country) || len(f.choices.Countries) == 1 {
		return place.City
	}
	return place.City + " (" + place.Country + ")"
}
