package listing

import (
	"strconv"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/internal/platform/sheet"
)

// Widths, in characters.
const (
	narrow  = 10
	medium  = 20
	wide    = 32
	idWidth = 36

	// InstantWidth has room for a day, a time and a zone.
	InstantWidth = 24
)

// Heading is a column without its values. Its name is the same in every language, so that programs can rely on it.
type Heading struct {
	sheet.Heading
	Zero         any    // a string, int, bool, civil.Date or time.Time, as the values are
	Doc, Example string // in the OpenAPI document
	Added        bool   // after the first release, so it follows every column of that, whose places programs may rely on

	answers bool // it is there because of a filter, and so whatever columns the user has chosen
}

// Column takes one value from a row.
type Column[Row any] struct {
	Heading
	value func(Row) any
	cell  func(Row, *time.Location) sheet.Value
}

func (c Column[Row]) doc(text string) Column[Row]     { c.Doc = text; return c }
func (c Column[Row]) example(text string) Column[Row] { c.Example = text; return c }

// always is for columns that are the same whoever asks.
func always[Row any](columns ...Column[Row]) func(*Input) []Column[Row] {
	return func(*Input) []Column[Row] { return columns }
}

func column[Row, V any](name string, width int, of func(Row) V, cell func(V) sheet.Value) Column[Row] {
	return Column[Row]{
		Heading: Heading{Heading: sheet.Heading{Name: name, Width: width}, Zero: *new(V)},
		value:   func(row Row) any { return of(row) },
		cell:    func(row Row, _ *time.Location) sheet.Value { return cell(of(row)) },
	}
}

func text[Row any](name string, width int, of func(Row) string) Column[Row] {
	return column(name, width, of, sheet.TextValue)
}

func date[Row any](name string, of func(Row) civil.Date) Column[Row] {
	return column(name, narrow, of, sheet.DateValue)
}

func number[Row any](name string, of func(Row) int) Column[Row] {
	return column(name, narrow, of, sheet.NumberValue)
}

func flag[Row any](name string, of func(Row) bool) Column[Row] {
	return column(name, narrow, of, func(set bool) sheet.Value { return sheet.TextValue(strconv.FormatBool(set)) })
}

// id is empty for the nil id.
func id[Row any](name string, of func(Row) uuid.UUID) Column[Row] {
	return text(name, idWidth, func(row Row) string {
		if of(row) == uuid.Nil {
			return ""
		}
		return of(row).String()
	})
}

// instant is written in the office's zone.
func instant[Row any](name string, of func(Row) time.Time) Column[Row] {
	c := column(name, InstantWidth, of, sheet.InstantValue)
	c.cell = func(row Row, zone *time.Location) sheet.Value { return sheet.InstantValue(of(row).In(zone)) }
	return c
}

// person says whom a row is about, under the importer's names.
func person[Row any](of func(Row) (number string, name domain.Name)) []Column[Row] {
	return []Column[Row]{
		text("number", narrow, func(row Row) string { number, _ := of(row); return number }),
		text("given_name", medium, func(row Row) string { _, name := of(row); return name.Given }),
		text("family_name", medium, func(row Row) string { _, name := of(row); return name.Family }),
	}
}
