package projections

import (
	"context"
	"fmt"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/project"
)

var relocations = catalog.Report(project.Projection{
	Name: "relocations", Table: "relocations", Key: "day", Rows: perPerson(relocationRows),
	Totals: project.Totals{Keys: "from_country, from_city, to_country, to_city", Amounts: "(day, 1)"},
})

type relocationRow struct {
	Person      uuid.UUID  `json:"person_id"`
	Day         civil.Date `json:"day"`
	FromCountry string     `json:"from_country"`
	FromCity    string     `json:"from_city"`
	ToCountry   string     `json:"to_country"`
	ToCity      string     `json:"to_city"`
}

func relocationRows(p *domain.Person) []relocationRow {
	var rows []relocationRow
	for _, m := range p.Timeline().Moves() {
		rows = append(rows, relocationRow{p.ID(), m.On, m.From.Country, m.From.City, m.To.Country, m.To.City})
	}
	return rows
}

// RelocationsQuery selects the moves dated within a period.
type RelocationsQuery struct {
	Period        domain.Period
	Country       string // at either end; empty for all
	BetweenCities bool   // leaves out moves within one city
	Paging
}

// Route is the moves from one city to another, or within one.
type Route struct {
	From, To Place
	Moves    int
}

// RelocationsReport lists routes, most frequent first.
type RelocationsReport struct {
	Routes    Page[Route]
	Moves     int // on all pages
	Freshness Freshness
}

// Relocations reads the relocations report.
func (r *Reader) Relocations(ctx context.Context, m RelocationsQuery) (report RelocationsReport, err error) {
	q := m.conditions()
	report.Freshness, err = r.readAnywhere(ctx, relocations.Name, func(tx pgx.Tx) error {
		if err := tx.QueryRow(ctx, `SELECT coalesce(sum(total), 0) FROM relocations_totals`+q.where(), q.args...).Scan(&report.Moves); err != nil {
			return fmt.Errorf("count relocations: %w", err)
		}
		report.Routes, err = selectRoutes(q).read(ctx, tx, query{args: q.args}, m.Paging)
		return err
	})
	return report, err
}

// AllRoutes is every page of the routes of [Reader.Relocations].
func AllRoutes(m RelocationsQuery) Listing[Route] {
	q := m.conditions()
	return selectRoutes(q).all(relocations.Name, query{args: q.args})
}

func (m RelocationsQuery) conditions() query {
	var q query
	q.and(q.within(m.Period))
	if m.Country != "" {
		q.and(q.arg(m.Country) + " IN (from_country, to_country)")
	}
	if m.BetweenCities {
		q.and("(from_country, from_city) <> (to_country, to_city)")
	}
	return q
}

func selectRoutes(q query) selection[Route] {
	return selection[Route]{
		columns: relocations.Totals.Keys + ", moves",
		targets: func(r *Route) []any { return []any{&r.From.Country, &r.From.City, &r.To.Country, &r.To.City, &r.Moves} },
		from:    `(SELECT ` + relocations.Totals.Keys + `, sum(total) AS moves FROM relocations_totals` + q.where() + ` GROUP BY 1, 2, 3, 4) AS routes`,
		order: ordering{keys: []sortKey{
			{"-moves", "bigint"},
			text("from_city COLLATE dictionary"), text("to_city COLLATE dictionary"), text("from_country"), text("to_country"),
		}},
	}
}
