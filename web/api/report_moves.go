package api

import (
	"context"
	"time"

	"cloud.google.com/go/civil"

	"domicile/projections"
	"domicile/web/api/internal/param"
)

type movesInput struct {
	From    civil.Date `query:"from" doc:"A day in the first month."`
	Until   civil.Date `query:"until" doc:"A day in the last month."`
	Country string     `query:"country" doc:"Of the new or the corrected address."`
	param.Paging
}

type monthOfMoves struct {
	Month       string `json:"month" example:"2026-03"`
	Moves       int    `json:"moves" doc:"By their date."`
	Corrections int    `json:"corrections" doc:"By when they were recorded."`
}

func (s *server) readMoves(ctx context.Context, in movesInput) (list[monthOfMoves], error) {
	var f filters
	query := projections.MovesQuery{Period: f.period(in.From, in.Until), Country: f.country(in.Country)}
	if err := f.err(); err != nil {
		return list[monthOfMoves]{}, err
	}
	report, err := s.Reader.Moves(ctx, query)
	if err != nil {
		return list[monthOfMoves]{}, err
	}
	month := func(m projections.MonthOfMoves) string { return m.Month.In(time.UTC).Format("2006-01") }
	page, err := cutPage(report.Months, in.Page(), month)
	return listOf(page, report.Freshness, func(m projections.MonthOfMoves) monthOfMoves {
		return monthOfMoves{month(m), m.Moves, m.Corrections}
	}), err
}
