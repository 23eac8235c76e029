package api

import (
	"context"
	"time"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type movesInput struct {
	param.Moves
	param.Paging
}

type movesExport struct {
	param.Moves
	param.Export
}

type monthOfMoves struct {
	Month       string `json:"month" example:"2026-03"`
	Moves       int    `json:"moves" doc:"By their date."`
	Corrections int    `json:"corrections" doc:"By when they were recorded."`
}

func (s *server) readMoves(ctx context.Context, in movesInput) (list[monthOfMoves], error) {
	var f filters
	query := movesQuery(&f, in.Moves)
	if err := f.err(); err != nil {
		return list[monthOfMoves]{}, err
	}
	report, err := s.Reader.Moves(toShow(ctx, in.Paging), query)
	if err != nil {
		return list[monthOfMoves]{}, err
	}
	month := func(m projections.MonthOfMoves) string { return m.Month.In(time.UTC).Format("2006-01") }
	page, err := cutPage(report.Months, in.Page(), month)
	return listOf(page, report.Freshness, func(m projections.MonthOfMoves) monthOfMoves {
		return monthOfMoves{month(m), m.Moves, m.Corrections}
	}), err
}

func movesQuery(f *filters, in param.Moves) projections.MovesQuery {
	return projections.MovesQuery{Period: f.period(in.From, in.Until), Country: f.country(in.Country)}
}

func exportMoves(_ context.Context, f *filters, in movesExport) exporter.List {
	return exporter.Moves(movesQuery(f, in.Moves))
}
