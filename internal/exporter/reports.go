package exporter

import (
	"time"

	"domicile/domain"
	"domicile/projections"
)

// Moves is the moves report.
func Moves(q projections.MovesQuery) List {
	type month = projections.MonthOfMoves
	return describe("moves", q.Country != "" || q.Period != domain.Always(), projections.AllMonths(q),
		text("month", narrow, func(m month) string { return m.Month.In(time.UTC).Format("2006-01") }),
		number("moves", func(m month) int { return m.Moves }),
		number("corrections", func(m month) int { return m.Corrections }),
	)
}

// Headcount is the cities of the headcount report.
func Headcount(q projections.HeadcountQuery) List {
	type city = projections.Residents
	return describe("headcount", q.Country != "", projections.AllCities(q),
		text("country", narrow, func(c city) string { return c.Country }),
		text("city", wide, func(c city) string { return c.City }),
		number("people", func(c city) int { return c.People }),
	)
}

// Relocations is the relocations report.
func Relocations(q projections.RelocationsQuery) List {
	type route = projections.Route
	return describe("relocations", q.Country != "" || q.BetweenCities || q.Period != domain.Always(), projections.AllRoutes(q),
		text("from_country", narrow, func(r route) string { return r.From.Country }),
		text("from_city", wide, func(r route) string { return r.From.City }),
		text("to_country", narrow, func(r route) string { return r.To.Country }),
		text("to_city", wide, func(r route) string { return r.To.City }),
		number("moves", func(r route) int { return r.Moves }),
	)
}

// DataQuality is the findings of the data-quality report. explain words each in the user's language.
func DataQuality(q projections.DataQualityQuery, explain func(domain.Problem) string) List {
	type finding = projections.Finding
	return describe("data-quality", q.Kind != "" || q.Country != "", projections.AllFindings(q), append(
		person(func(f finding) (string, domain.Name) { return f.Number, f.Name }),
		text("kind", medium, func(f finding) string { return string(f.Kind) }),
		text("country", narrow, func(f finding) string { return f.Country }),
		text("message", 2*wide, func(f finding) string { return explain(domain.Problem{Code: f.Code, Value: f.Value, Hint: f.Hint}) }),
	)...)
}
