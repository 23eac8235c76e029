package api

import (
	"context"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type headcountInput struct {
	param.Headcount
	param.Paging
}

type headcountExport struct {
	param.Headcount
	param.Export
}

type headcount struct {
	Country string `json:"country"`
	City    string `json:"city"`
	People  int    `json:"people"`
}

func (s *server) readHeadcount(ctx context.Context, in headcountInput) (list[headcount], error) {
	var f filters
	query := s.headcountQuery(ctx, &f, in.Headcount)
	query.Paging = in.Page()
	if err := f.err(); err != nil {
		return list[headcount]{}, err
	}
	report, err := s.Reader.Headcount(toShow(ctx, in.Paging), query)
	return listOf(report.Cities, report.Freshness, func(r projections.Residents) headcount {
		return headcount{r.Country, r.City, r.People}
	}), err
}

func (s *server) headcountQuery(ctx context.Context, f *filters, in param.Headcount) projections.HeadcountQuery {
	return projections.HeadcountQuery{On: f.day("on", in.On, s.today(ctx)), Country: f.country(in.Country)}
}

func (s *server) exportHeadcount(ctx context.Context, f *filters, in headcountExport) exporter.List {
	return exporter.Headcount(s.headcountQuery(ctx, f, in.Headcount))
}
