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
	Totals: project.Totals{Keys: "from_country, from_city, to_country, to_city"},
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
	routes, q := m.routes()
	report.Freshness, err = r.readAnywhere(ctx, relocations.Name, func(tx pgx.Tx) error {
		if err := tx.QueryRow(ctx, `SELECT coalesce(sum(total), 0) FROM `+routes.from+q.where(), q.args...).Scan(&report.Moves); err != nil {
			return fmt.Errorf("count relocations: %w", err)
		}
		report.Routes, err = routes.read(ctx, tx, q, m.Paging)
		return err
	})
	return report, err
}

// AllRoutes is every page of the routes of [Reader.Relocations].
func AllRoutes(m RelocationsQuery) Listing[Route] {
	routes, q := m.routes()
	return routes.all(relocations.Name, q)
}

// routes reads all time from the totals, and any other period from the rows.
func (m RelocationsQuery) routes() (selection[Route], query) {
	var q query
	keys, from := relocations.Totals.Keys, "relocations_totals"
	if m.Period != domain.Always() {
		from = fmt.Sprintf(`(SELECT %[1]s, count(*) AS total FROM relocations WHERE day BETWEEN %[2]s AND %[3]s GROUP BY %[1]s) AS routes`,
			keys, q.day(m.Period.First), q.day(m.Period.Last))
	}
	if m.Country != "" {
		q.and(q.arg(m.Country) + " IN (from_country, to_country)")
	}
	if m.BetweenCities {
		q.and("(from_country, from_city) <> (to_country, to_city)")
	}
	return selection[Route]{
		columns: keys + ", total", from: from,
		targets: func(r *Route) []any { return []any{&r.From.Country, &r.From.City, &r.To.Country, &r.To.City, &r.Moves} },
		order: ordering{keys: []sortKey{
			{"-total", "bigint"},
			text("from_city COLLATE dictionary"), text("to_city COLLATE dictionary"), text("from_country"), text("to_country"),
		}},
	}, q
}
