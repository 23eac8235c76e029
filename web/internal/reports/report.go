package reports

import (
	"cmp"
	"context"
	"net/http"

	"github.com/a-h/templ"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/internal/lists"
	"domicile/web/internal/page"
)

// chartBars is how many rows of a table its chart shows.
const chartBars = 10

// reportKind is the page of one report. Its texts are "report.<name>.title" and ".hint".
type reportKind struct {
	name    string
	filters func(f *lists.Filters) templ.Component
	// parse reads the filters. What it returns runs only if they are valid.
	parse func(f *lists.Filters) reportQuery
	// export reads the same filters.
	export func(f *lists.Filters) exporter.List
}

type reportQuery func(ctx context.Context, reader *projections.Reader) (templ.Component, projections.Freshness, error)

func (s server) reports(w http.ResponseWriter, r *http.Request) error {
	return page.Render(w, r, http.StatusOK, reportsPage(reports))
}

func (s server) report(kind reportKind) page.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		f, err := lists.Read(r, s.Reader)
		if err != nil {
			return err
		}
		var (
			body  templ.Component
			fresh projections.Freshness
		)
		if read := kind.parse(f); f.Valid() {
			if body, fresh, err = read(page.ToShow(r), s.Reader); err != nil {
				return err
			}
		}
		return page.Render(w, r, f.Status(), reportPage(kind, f, body, fresh))
	}
}

// placeWords names the country only where it is not the obvious one.
func placeWords(f *lists.Filters, place projections.Place) string {
	if place.Country == cmp.Or(f.Get("country"), f.Env.Country) || len(f.Choices.Countries) == 1 {
		return place.City
	}
	return place.City + " (" + place.Country + ")"
}

var reports = []reportKind{movesReport, headcountReport, relocationsReport, dataQualityReport}
