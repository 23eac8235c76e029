package project

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/google/uuid"

	"domicile/internal/eventstore"
)

// Projection is a table whose rows each belong to one stream.
type Projection struct {
	Name    string // in URLs, checkpoints and on the command line
	Table   string
	Key     string // the columns that tell one stream's rows apart; empty if it has one at most
	Rows    Rows
	Totals  Totals  // only for a report that adds up
	Derived Derived // only for a report with further tables that are no sums

	// Beside are a report's further tables of the same streams' rows. They have no name, version or totals
	// of their own: they are written, rebuilt and verified together with this one.
	Beside []Projection

	// Version goes up when the same history should give other rows. A worker then rebuilds them.
	Version int

	// Unaffected lets a save skip a list whose rows it cannot have changed. It is optional.
	Unaffected func(changed eventstore.Set) bool
	// Spared lets the worker skip the streams whose events after a position cannot have changed this table. It is optional.
	Spared func(changed eventstore.Set, after int64) []uuid.UUID
	// SweepsClaims has a rebuild of this list also drop the claims of streams that are not in the log.
	SweepsClaims bool

	// These say what a reader with a scope, or without the right to an address, finds in a table of people's rows.
	WithoutAddresses bool // no column says where anybody lives
	AlsoUnlisted     bool // it has rows of people whom the list of employees lacks

	// Set by the catalog.
	async     bool   // a report, which the worker writes; otherwise a list
	statement string // that rewrites some streams' rows
}

// Rows turns the aggregates of one kind into JSON objects, whose names are the table's columns.
type Rows struct {
	of      eventstore.Kind
	columns []string
	encode  func(eventstore.Set) ([][]byte, error)
}

// Per makes rows from a function that returns one aggregate's.
func Per[A, R any](kind eventstore.Kind, in func(eventstore.Set) []A, rowsOf func(A) []R) Rows {
	var columns []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[R]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			columns = append(columns, name)
		}
	}
	return Rows{kind, columns, func(set eventstore.Set) (all [][]byte, _ error) {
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
func (p Projection) owner() string { return string(p.Rows.of) + "_id" }

// tables returns the projection itself, and those beside it.
func (p Projection) tables() []Projection { return append([]Projection{p}, p.Beside...) }

func (p Projection) hasTotals() bool { return p.Totals != Totals{} }
