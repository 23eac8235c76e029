package api

import (
	"context"

	"cloud.google.com/go/civil"

	"domicile/projections"
	"domicile/web/api/internal/param"
)

type headcountInput struct {
	On      civil.Date `query:"on" doc:"The default is today."`
	Country string     `query:"country"`
	param.Paging
}

type headcount struct {
	Country string `json:"country"`
	City    string `json:"city"`
	People  int    `json:"people"`
}

func (s *server) readHeadcount(ctx context.Context, in headcountInput) (list[headcount], error) {
	var f filters
	query := projections.HeadcountQuery{On: f.day("on", in.On, s.today(ctx)), Country: f.country(in.Country), Paging: in.Page()}
	if err := f.err(); err != nil {
		return list[headcount]{}, err
	}
	report, err := s.Reader.Headcount(ctx, query)
	return listOf(report.Cities, report.Freshness, func(r projections.Residents) headcount {
		return headcount{r.Country, r.City, r.People}
	}), err
}
