package api

import (
	"context"

	"cloud.google.com/go/civil"

	"domicile/projections"
	"domicile/web/api/internal/param"
)

type relocationsInput struct {
	From    civil.Date `query:"from"`
	Until   civil.Date `query:"until" doc:"The last day."`
	Country string     `query:"country" doc:"At either end."`
	Scope   string     `query:"scope" enum:"all,between" default:"all" doc:"between leaves out moves within one city."`
	param.Paging
}

type relocation struct {
	FromCountry string `json:"from_country"`
	FromCity    string `json:"from_city"`
	ToCountry   string `json:"to_country"`
	ToCity      string `json:"to_city"`
	Moves       int    `json:"moves"`
}

func (s *server) readRelocations(ctx context.Context, in relocationsInput) (list[relocation], error) {
	var f filters
	query := projections.RelocationsQuery{
		Period: f.period(in.From, in.Until), Country: f.country(in.Country), BetweenCities: in.Scope == "between", Paging: in.Page(),
	}
	if err := f.err(); err != nil {
		return list[relocation]{}, err
	}
	report, err := s.Reader.Relocations(ctx, query)
	return listOf(report.Routes, report.Freshness, func(r projections.Route) relocation {
		return relocation{r.From.Country, r.From.City, r.To.Country, r.To.City, r.Moves}
	}), err
}
