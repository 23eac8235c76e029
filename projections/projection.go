package projections

import (
	"encoding/json"
	"fmt"
	"slices"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// projection is a table whose rows each belong to one stream.
type projection struct {
	name   string // in URLs, checkpoints and on the command line
	table  string
	rows   rows
	totals totals // only for a report that adds up

	// version goes up when the same history should give other rows. A worker then rebuilds them.
	version int
}

// rows turns the aggregates of one kind into a JSON array, whose names are the table's columns.
type rows struct {
	of     eventstore.Kind
	encode func(eventstore.Set) ([]byte, error)
}

// owner is the column that says whose a row is, such as person_id.
func (p projection) owner() string { return string(p.rows.of) + "_id" }

func (p projection) isReport() bool { return slices.Contains(names(reports), p.name) }

func (p projection) hasTotals() bool { return p.totals != totals{} }

// perPerson makes a projection's rows from a function that returns one person's. People who are not listed have none.
func perPerson[R any](rowsOf func(*domain.Person) []R) rows {
	return rows{eventstore.PersonKind, func(set eventstore.Set) ([]byte, error) {
		return encodeRows(set.People, func(p *domain.Person) []R {
			if !p.Listed() {
				return nil
			}
			return rowsOf(p)
		})
	}}
}

// perHistory is perPerson for rows that also depend on when things became known.
// It serves reports only: a command has the person, but not their history.
func perHistory[R any](rowsOf func(domain.History) []R) rows {
	return rows{eventstore.PersonKind, func(set eventstore.Set) ([]byte, error) { return encodeRows(set.Histories, rowsOf) }}
}

func encodeRows[A, R any](aggregates []A, rowsOf func(A) []R) ([]byte, error) {
	all := []R{}
	for _, a := range aggregates {
		all = append(all, rowsOf(a)...)
	}
	return json.Marshal(all)
}

// span begins a row that holds for a period.
type span struct {
	Person   uuid.UUID  `json:"person_id"`
	FirstDay civil.Date `json:"first_day"`
	LastDay  civil.Date `json:"last_day"`
}

func spanOf(p *domain.Person, period domain.Period) span {
	return span{Person: p.ID(), FirstDay: period.First, LastDay: period.Last}
}

// storable takes a day before the year 1 as unknown. Only bad history has one, and PostgreSQL would refuse it.
func storable(day civil.Date) civil.Date {
	if day.Before(domain.Always().First) {
		return civil.Date{}
	}
	return day
}

// queueReplace makes the rows of this set the only ones under these ids. It writes just
// the rows that differ, and moves the totals by that difference, so repeating it changes nothing.
func (p projection) queueReplace(batch *pgx.Batch, ids []uuid.UUID, set eventstore.Set) error {
	rows, err := p.rows.encode(set)
	if err != nil {
		return fmt.Errorf("project %s: %w", p.name, err)
	}
	fresh := `json_populate_recordset(NULL::` + p.table + `, $1::json)`
	remove := `
		DELETE FROM ` + p.table + ` old
		WHERE ` + p.owner() + ` = ANY($2)
		  AND NOT EXISTS (SELECT FROM ` + fresh + ` fresh WHERE fresh.` + p.owner() + ` = old.` + p.owner() + ` AND fresh = old)`
	add := `INSERT INTO ` + p.table + ` SELECT * FROM ` + fresh + ` ON CONFLICT DO NOTHING`

	if !p.hasTotals() {
		batch.Queue(remove, string(rows), ids)
		batch.Queue(add, string(rows))
		return nil
	}
	batch.Queue(p.countingIn(remove, "-"), string(rows), ids)
	batch.Queue(p.countingIn(add, "+"), string(rows))
	batch.Queue(`DELETE FROM ` + p.totalsTable() + ` WHERE total = 0`)
	return nil
}
