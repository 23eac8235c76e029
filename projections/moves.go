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

var moves = catalog.Report(project.Projection{
	Name: "moves", Table: "moves", Key: "day, kind, country", Rows: perPerson(moveRows), Version: 1,
	Totals: project.Totals{Keys: "kind, country", Monthly: true, Amount: "times"},
})

type moveKey struct {
	Day     civil.Date `json:"day"`
	Kind    string     `json:"kind"`
	Country string     `json:"country"`
}

type moveRow struct {
	Person uuid.UUID `json:"person_id"`
	moveKey
	Times int `json:"times"`
}

// moveRows counts moves by their date, and corrections by when they were recorded.
func moveRows(p *domain.Person) []moveRow {
	counts := map[moveKey]int{}
	for _, m := range p.Timeline().Moves() {
		counts[moveKey{m.On, "move", m.To.Country}]++
	}
	for _, c := range p.Corrections() {
		counts[moveKey{c.RecordedOn, "correction", c.Country}] += c.Times
	}
	var rows []moveRow
	for key, times := range counts {
		rows = append(rows, moveRow{p.ID(), key, times})
	}
	return rows
}

// MovesQuery selects the months that a period touches.
type MovesQuery struct {
	Period  domain.Period
	Country string // of the new or the corrected address; empty for all
}

// MonthOfMoves is one row of the moves report.
type MonthOfMoves struct {
	Month              civil.Date // its first day
	Moves, Corrections int
}

// MovesReport sets moves against corrections. It leaves out months that have neither.
type MovesReport struct {
	Months    []MonthOfMoves // oldest first
	Freshness Freshness
}

// Moves reads the moves report.
func (r *Reader) Moves(ctx context.Context, m MovesQuery) (report MovesReport, err error) {
	report.Freshness, err = r.readAnywhere(ctx, moves.Name, func(tx pgx.Tx) error {
		report.Months, err = m.months(ctx, tx)
		return err
	})
	return report, err
}

// AllMonths is the months of [Reader.Moves].
func AllMonths(m MovesQuery) Listing[MonthOfMoves] { return short(moves.Name, m.months) }

func (m MovesQuery) months(ctx context.Context, tx pgx.Tx) ([]MonthOfMoves, error) {
	var q query
	q.and("month BETWEEN " + q.day(m.Period.First.AddDays(1-m.Period.First.Day)) + " AND " + q.day(m.Period.Last))
	q.filter("country", m.Country)
	rows, _ := tx.Query(ctx, `
		SELECT month, coalesce(sum(total) FILTER (WHERE kind = 'move'), 0), coalesce(sum(total) FILTER (WHERE kind = 'correction'), 0)
		FROM moves_totals`+q.where()+` GROUP BY month ORDER BY month`, q.args...)
	months, err := pgx.CollectRows(rows, pgx.RowToStructByPos[MonthOfMoves])
	if err != nil {
		return nil, fmt.Errorf("read the moves report: %w", err)
	}
	return months, nil
}
