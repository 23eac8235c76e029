package exporter

import (
	"strconv"
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/internal/platform/sheet"
)

// Widths, in characters.
const (
	narrow       = 10
	medium       = 20
	wide         = 32
	instantWidth = 24
)

// column takes one value from a row. Its name is the same in every language, so that programs can rely on it.
type column[T any] struct {
	sheet.Heading
	value func(row T, zone *time.Location) sheet.Value
}

func typed[T, V any](name string, width int, of func(T) V, value func(V) sheet.Value) column[T] {
	return column[T]{sheet.Heading{Name: name, Width: width}, func(row T, _ *time.Location) sheet.Value { return value(of(row)) }}
}

func text[T any](name string, width int, of func(T) string) column[T] {
	return typed(name, width, of, sheet.TextValue)
}

func date[T any](name string, of func(T) civil.Date) column[T] {
	return typed(name, narrow, of, sheet.DateValue)
}

func number[T any](name string, of func(T) int) column[T] {
	return typed(name, narrow, of, sheet.NumberValue)
}

func flag[T any](name string, of func(T) bool) column[T] {
	return text(name, narrow, func(row T) string { return strconv.FormatBool(of(row)) })
}

// instant is written in the office's zone.
func instant[T any](name string, of func(T) time.Time) column[T] {
	return column[T]{
		sheet.Heading{Name: name, Width: instantWidth},
		func(row T, zone *time.Location) sheet.Value { return sheet.InstantValue(of(row).In(zone)) },
	}
}

// person says whom a row is about, under the importer's names.
func person[T any](of func(T) (number string, name domain.Name)) []column[T] {
	return []column[T]{
		text("number", narrow, func(row T) string { number, _ := of(row); return number }),
		text("given_name", medium, func(row T) string { _, name := of(row); return name.Given }),
		text("family_name", medium, func(row T) string { _, name := of(row); return name.Family }),
	}
}

// address has the importer's names, each after a prefix.
func address[T any](prefix string, of func(T) domain.Address) []column[T] {
	return []column[T]{
		text(prefix+"street", wide, func(row T) string { return of(row).Street }),
		text(prefix+"extra", medium, func(row T) string { return of(row).Extra }),
		text(prefix+"postal_code", narrow, func(row T) string { return of(row).PostalCode }),
		text(prefix+"city", medium, func(row T) string { return of(row).City }),
		text(prefix+"region", narrow, func(row T) string { return of(row).Region }),
		text(prefix+"country", narrow, func(row T) string { return of(row).Country }),
	}
}
