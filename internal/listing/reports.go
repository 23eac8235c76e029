package listing

import (
	"context"
	"slices"
	"time"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
)

// Reports are offered in this order.
var Reports = []Descriptor{Moves, Headcount, Relocations, DataQuality, Duplicates}

type (
	month   = projections.MonthOfMoves
	city    = projections.CityInCountry
	route   = projections.Route
	finding = projections.Finding
)

// MonthsQuery adds paging to a report that is read whole.
type MonthsQuery struct {
	projections.MovesQuery
	projections.Paging
}

// Moves sets moves against corrections, month by month.
var Moves = List[MonthsQuery, month]{
	About: About{
		Name: "moves", Path: "/reports/moves", Role: account.Viewer, OfAddresses: true, Schema: "MonthOfMoves",
		Summary:       "Count moves and corrections by month",
		ExportSummary: "Export the moves report",
		Help:          "Export the moves and corrections of each month.",
	},
	Query: func(in *Input) MonthsQuery {
		return MonthsQuery{projections.MovesQuery{
			Period: in.Period(
				Filter{Doc: "A day in the first month.", Help: "The first day."},
				Filter{Doc: "A day in the last month.", Help: "The last day."}),
			Country: in.Country(Filter{Doc: "Of the new or the corrected address."}),
		}, in.Paging}
	},
	Rows: func(q MonthsQuery) projections.Listing[month] { return projections.AllMonths(q.MovesQuery) },
	Columns: always(
		text("month", narrow, monthName).example("2026-03"),
		number("moves", func(m month) int { return m.Moves }).doc("By their date."),
		number("corrections", func(m month) int { return m.Corrections }).doc("By when they were recorded."),
	),
	Page: func(ctx context.Context, r *projections.Reader, q MonthsQuery) (page projections.Page[month], _ projections.Freshness, _ error) {
		report, err := r.Moves(ctx, q.MovesQuery)
		if err == nil {
			page, err = CutPage(report.Months, q.Paging, monthName)
		}
		return page, report.Freshness, err
	},
}

func monthName(m month) string { return m.Month.In(time.UTC).Format("2006-01") }

// Headcount says how many of the employed live in each city.
var Headcount = List[projections.HeadcountQuery, city]{
	About: About{
		Name: "headcount", Path: "/reports/headcount", Role: account.Viewer, OfAddresses: true, Schema: "Headcount",
		Summary:       "Count the employed by city, largest first",
		ExportSummary: "Export the headcount report",
		Help:          "Export how many of the employed live in each city.",
	},
	Query: func(in *Input) projections.HeadcountQuery {
		return projections.HeadcountQuery{
			On:      in.Day(Filter{Name: "on", Doc: "The default is today."}),
			Country: in.Country(Filter{Help: "Only cities in this country."}),
			Paging:  in.Paging,
		}
	},
	Rows: projections.AllCitiesInCountries,
	Columns: always(
		text("country", narrow, func(c city) string { return c.Country }),
		text("city", wide, func(c city) string { return c.City }),
		number("people", func(c city) int { return c.People }),
		number("people_in_country", func(c city) int { return c.InCountry }),
	),
	Page: func(ctx context.Context, r *projections.Reader, q projections.HeadcountQuery) (projections.Page[city], projections.Freshness, error) {
		report, err := r.Headcount(ctx, q)
		cities := projections.Page[city]{Previous: report.Cities.Previous, Next: report.Cities.Next}
		for _, c := range report.Cities.Items {
			i := slices.IndexFunc(report.Countries, func(sum projections.Residents) bool { return sum.Country == c.Country })
			cities.Items = append(cities.Items, city{Residents: c, InCountry: report.Countries[i].People})
		}
		return cities, report.Freshness, err
	},
}

// Relocations counts the moves on each route.
var Relocations = List[projections.RelocationsQuery, route]{
	About: About{
		Name: "relocations", Path: "/reports/relocations", Role: account.Viewer, OfAddresses: true, Schema: "Relocation",
		Summary:       "Count moves by route, most frequent first",
		ExportSummary: "Export the relocations report",
		Help:          "Export the moves on each route.",
	},
	Query: relocationsQuery,
	Rows:  projections.AllRoutes,
	Columns: always(
		text("from_country", narrow, func(r route) string { return r.From.Country }),
		text("from_city", wide, func(r route) string { return r.From.City }),
		text("to_country", narrow, func(r route) string { return r.To.Country }),
		text("to_city", wide, func(r route) string { return r.To.City }),
		number("moves", func(r route) int { return r.Moves }),
	),
	Page: func(ctx context.Context, r *projections.Reader, q projections.RelocationsQuery) (projections.Page[route], projections.Freshness, error) {
		report, err := r.Relocations(ctx, q)
		return report.Routes, report.Freshness, err
	},
}

func relocationsQuery(in *Input) projections.RelocationsQuery {
	scope := Filter{Name: "scope", Default: all, Texts: "report.relocations.", Doc: "between leaves out moves within one city."}
	return projections.RelocationsQuery{
		Period:        in.Period(Filter{Help: "The first day."}, Filter{Doc: "The last day."}),
		Country:       in.Country(Filter{Doc: "At either end."}),
		BetweenCities: OneOf(in, scope, all, "between") == "between",
		Paging:        in.Paging,
	}
}

// FaultKinds are the kinds of finding, in the order in which to offer them.
var FaultKinds = []projections.FaultKind{
	projections.NoAddress, projections.DoubtfulPostcode, projections.DoubtfulRegion, projections.OddEmail, projections.CorrectedOften,
	projections.OutsideRegion, projections.StrayCity, projections.CitySpelling,
}

// DataQuality lists what deserves a look in today's records.
var DataQuality = List[projections.DataQualityQuery, finding]{
	About: About{
		Name: "data-quality", Path: "/reports/data-quality", Role: account.Viewer, OfAddresses: true,
		Summary:       "List what deserves a look in today's records",
		ExportSummary: "Export the data-quality report",
		Help:          "Export what deserves a look in today's records.",
	},
	Query: func(in *Input) projections.DataQualityQuery {
		return projections.DataQualityQuery{
			Kind:    OneOf(in, Filter{Name: "kind", Texts: "fault."}, FaultKinds...),
			Country: in.Country(Filter{Doc: "Of the address at fault."}),
			Today:   in.Today,
			Paging:  in.Paging,
		}
	},
	Rows: projections.AllFindings,
	Columns: func(in *Input) []Column[finding] {
		return append(
			person(func(f finding) (string, domain.Name) { return f.Number, f.Name }),
			text("kind", medium, func(f finding) string { return string(f.Kind) }),
			text("country", narrow, func(f finding) string { return f.Country }),
			text("message", 2*wide, func(f finding) string { return in.Explain(domain.Problem{Code: f.Code, Value: f.Value, Hint: f.Hint}) }),
		)
	},
}
