package projections

import (
	"encoding/json"
	"fmt"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"domicile/domain"
)

// projection is a table whose rows each belong to one person.
type projection struct {
	name   string // in URLs, checkpoints and on the command line
	table  string
	rows   func(people []*domain.Person) ([]byte, error)
	totals totals // reports only
}

func (p projection) isReport() bool { return p.totals != totals{} }

// perPerson makes a projection's rows from a function that returns one person's.
// R's JSON names are the table's columns. People who are not listed have no rows.
func perPerson[R any](rowsOf func(*domain.Person) []R) func([]*domain.Person) ([]byte, error) {
	return func(people []*domain.Person) ([]byte, error) {
		rows := []R{}
		for _, p := range people {
			if p.Listed() {
				rows = append(rows, rowsOf(p)...)
			}
		}
		return json.Marshal(rows)
	}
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

// queueReplace makes the rows of these people the only ones under these ids. It writes just
// the rows that differ, and moves the totals by that difference, so repeating it changes nothing.
func (p projection) queueReplace(batch *pgx.Batch, ids []uuid.UUID, people []*domain.Person) error {
	rows, err := p.rows(people)
	if err != nil {
		return fmt.Errorf("project %s: %w", p.name, err)
	}
	fresh := `json_populate_recordset(NULL::` + p.table + `, $1::json)`
	remove := `
		DELETE FROM ` + p.table + ` old
		WHERE person_id = ANY($2)
		  AND NOT EXISTS (SELECT FROM ` + fresh + ` fresh WHERE fresh.person_id = old.person_id AND fresh = old)`
	add := `INSERT INTO ` + p.table + ` SELECT * FROM ` + fresh + ` ON CONFLICT DO NOTHING`

	if !p.isReport() {
		batch.Queue(remove, string(rows), ids)
		batch.Queue(add, string(rows))
		return nil
	}
	batch.Queue(p.countingIn(remove, "-"), string(rows), ids)
	batch.Queue(p.countingIn(add, "+"), string(rows))
	batch.Queue(`DELETE FROM ` + p.totalsTable() + ` WHERE total = 0`)
	return nil
}
