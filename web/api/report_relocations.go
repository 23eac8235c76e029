package api

import (
	"context"

	"domicile/internal/exporter"
	"domicile/projections"
	"domicile/web/api/internal/param"
)

type relocationsInput struct {
	param.Relocations
	param.Paging
}

type relocationsExport struct {
	param.Relocations
	param.Export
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
	query := relocationsQuery(&f, in.Relocations)
	query.Paging = in.Page()
	if err := f.err(); err != nil {
		return list[relocation]{}, err
	}
	report, err := s.Reader.Relocations(toShow(ctx, in.Paging), query)
	return listOf(report.Routes, report.Freshness, func(r projections.Route) relocation {
		return relocation{r.From.Country, r.From.City, r.To.Country, r.To.City, r.Moves}
	}), err
}

func relocationsQuery(f *filters, in param.Relocations) projections.RelocationsQuery {
	return projections.RelocationsQuery{Period: f.period(in.From, in.Until), Country: f.country(in.Country), BetweenCities: in.Scope == "between"}
}

func exportRelocations(_ context.Context, f *filters, in relocationsExport) exporter.List {
	return exporter.Relocations(relocationsQuery(f, in.Relocations))
}
