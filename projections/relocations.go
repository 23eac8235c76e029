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
	totals, q := m.totals()
	report.Freshness, err = r.readAnywhere(ctx, relocations.Name, func(tx pgx.Tx) error {
		if err := tx.QueryRow(ctx, `SELECT coalesce(sum(total), 0) FROM `+totals+q.where(), q.args...).Scan(&report.Moves); err != nil {
			return fmt.Errorf("count relocations: %w", err)
		}
		report.Routes, err = m.routes(totals).read(ctx, tx, q, m.Paging)
		return err
	})
	return report, err
}

// AllRoutes is every page of the routes of [Reader.Relocations].
func AllRoutes(m RelocationsQuery) Listing[Route] {
	totals, q := m.totals()
	return m.routes(totals).all(relocations.Name, q)
}

func (m RelocationsQuery) allTime() bool { return m.Period == domain.Always() }

// totals are the stored ones for all time. For any other period, each of its moves is a total of 1.
func (m RelocationsQuery) totals() (from string, q query) {
	from = "relocations_totals"
	if !m.allTime() {
		from = `(SELECT *, 1 AS total FROM relocations WHERE day BETWEEN ` + q.day(m.Period.First) + ` AND ` + q.day(m.Period.Last) + `) AS each_move`
	}
	if m.Country != "" {
		q.and(q.arg(m.Country) + " IN (from_country, to_country)")
	}
	if m.BetweenCities {
		q.and("(from_country, from_city) <> (to_country, to_city)")
	}
	return from, q
}

// routes leaves the stored totals as they are, so that their index has the most frequent first.
func (m RelocationsQuery) routes(totals string) selection[Route] {
	keys := relocations.Totals.Keys
	if !m.allTime() {
		totals = `(SELECT ` + keys + `, sum(total) AS total FROM ` + totals + ` GROUP BY ` + keys + `) AS routes`
	}
	return selection[Route]{
		columns: keys + ", total", from: totals,
		targets: func(r *Route) []any { return []any{&r.From.Country, &r.From.City, &r.To.Country, &r.To.City, &r.Moves} },
		order: ordering{keys: []sortKey{
			{"-total", "bigint"},
			text("from_city COLLATE dictionary"), text("to_city COLLATE dictionary"), text("from_country"), text("to_country"),
		}},
	}
}
