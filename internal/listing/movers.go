package listing

import (
	"context"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
)

// BehindReports are the lists that a figure of moves or corrections leads to.
var BehindReports = []Descriptor{Movers, Corrections}

type (
	mover     = projections.Mover
	corrected = projections.Corrected
)

// Movers has a row for each move that [Moves] and [Relocations] count.
var Movers = List[projections.MoversQuery, mover]{
	About: About{
		Name: "movers", Path: "/reports/movers", Role: account.Viewer, OfAddresses: true, Schema: "Mover",
		Summary:       "List who moved, with one item for each move, earliest first",
		ExportSummary: "Export who moved",
		Help:          "Export who moved, with a row for each move.",
	},
	Query: func(in *Input) projections.MoversQuery {
		place := func(end, which string) projections.Place {
			return projections.Place{
				Country: in.Country(Filter{Name: end + "_country", Rare: true, Doc: "Of the " + which + " address."}),
				City:    in.Value(Filter{Name: end + "_city", Rare: true, Doc: "Of the " + which + " address, as it is written."}),
			}
		}
		return projections.MoversQuery{RelocationsQuery: relocationsQuery(in), From: place("from", "old"), To: place("to", "new"), Today: in.Today}
	},
	Rows: projections.AllMovers,
	Columns: func(*Input) []Column[mover] {
		return slices.Concat(
			person(func(m mover) (string, domain.Name) { return m.Number, m.Name }),
			[]Column[mover]{
				id("person_id", func(m mover) uuid.UUID { return m.Person }),
				date("moved_on", func(m mover) civil.Date { return m.On }),
			},
			address("from_", func(m mover) domain.Address { return m.From }),
			address("to_", func(m mover) domain.Address { return m.To }),
		)
	},
	Page: func(ctx context.Context, r *projections.Reader, q projections.MoversQuery) (projections.Page[mover], projections.Freshness, error) {
		list, err := r.Movers(ctx, q)
		return list.Page, list.Freshness, err
	},
}

// Corrections has a row for each correction that [Moves] counts.
var Corrections = List[projections.CorrectionsQuery, corrected]{
	About: About{
		Name: "corrections", Path: "/reports/corrections", Role: account.Viewer, OfAddresses: true, Schema: "Correction",
		Summary:       "List whose address was corrected, with one item for each correction, earliest first",
		ExportSummary: "Export whose address was corrected",
		Help:          "Export whose address was corrected, with a row for each correction.",
	},
	Query: func(in *Input) projections.CorrectionsQuery {
		return projections.CorrectionsQuery{
			Period:  in.Period(Filter{Doc: "The first day of recording."}, Filter{Doc: "The last day."}),
			Country: in.Country(Filter{Doc: "Of the corrected address."}),
			Today:   in.Today,
			Paging:  in.Paging,
		}
	},
	Rows: projections.AllCorrections,
	Columns: func(*Input) []Column[corrected] {
		return append(
			person(func(c corrected) (string, domain.Name) { return c.Number, c.Name }),
			id("person_id", func(c corrected) uuid.UUID { return c.Person }),
			date("recorded_on", func(c corrected) civil.Date { return c.RecordedOn }),
			text("country", narrow, func(c corrected) string { return c.Country }),
		)
	},
	Page: func(ctx context.Context, r *projections.Reader, q projections.CorrectionsQuery) (projections.Page[corrected], projections.Freshness, error) {
		list, err := r.Corrections(ctx, q)
		return list.Page, list.Freshness, err
	},
}
