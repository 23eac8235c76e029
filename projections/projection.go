package projections

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/eventstore"
)

// projection is a table whose rows each belong to one stream.
type projection struct {
	name   string // in URLs, checkpoints and on the command line
	table  string
	key    string // the columns that tell one stream's rows apart; empty if it has one at most
	rows   rows
	totals totals // only for a report that adds up

	// version goes up when the same history should give other rows. A worker then rebuilds them.
	version int
}

// rows turns the aggregates of one kind into JSON objects, whose names are the table's columns.
type rows struct {
	of      eventstore.Kind
	columns []string
	encode  func(eventstore.Set) ([][]byte, error)
}

// per makes rows from a function that returns one aggregate's.
func per[A, R any](kind eventstore.Kind, in func(eventstore.Set) []A, rowsOf func(A) []R) rows {
	var columns []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[R]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			columns = append(columns, name)
		}
	}
	return rows{kind, columns, func(set eventstore.Set) (all [][]byte, _ error) {
		for _, a := range in(set) {
			for _, row := range rowsOf(a) {
				encoded, err := json.Marshal(row)
				if err != nil {
					return nil, err
				}
				all = append(all, encoded)
			}
		}
		return all, nil
	}}
}

// owner is the column that says whose a row is, such as person_id.
func (p projection) owner() string { return string(p.rows.of) + "_id" }

func (p projection) isReport() bool { return slices.Contains(names(reports), p.name) }

func (p projection) hasTotals() bool { return p.totals != totals{} }

// perPerson makes a projection's rows from a function that returns one person's. People who are not listed have none.
func perPerson[R any](rowsOf func(*domain.Person) []R) rows {
	return per(eventstore.PersonKind, func(s eventstore.Set) []*domain.Person { return s.People }, func(p *domain.Person) []R {
		if !p.Listed() {
			return nil
		}
		return rowsOf(p)
	})
}

// perHistory is perPerson for rows that also depend on when things became known.
// It serves reports only: a command has the person, but not their history.
func perHistory[R any](rowsOf func(domain.History) []R) rows {
	return per(eventstore.PersonKind, func(s eventstore.Set) []domain.History { return s.Histories }, rowsOf)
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
