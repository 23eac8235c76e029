package exporter

import (
	"context"
	"slices"
	"time"

	"domicile/internal/listing"
	"domicile/internal/platform/sheet"
	"domicile/projections"
)

// StampColumn ends every row.
const StampColumn = "contains_changes_up_to"

// List is a list or report with its filters, ready to be exported.
type List struct {
	name     string
	filtered bool
	report   bool
	header   []sheet.Heading
	// each reuses the row that it passes to write.
	each func(ctx context.Context, r *projections.Reader, zone *time.Location, format Format, write func([]sheet.Value) error) (projections.Freshness, error)
}

// IsReport says whether the rows are written by the worker, and so may be behind.
func (l List) IsReport() bool { return l.report }

// describe makes a list. Its name goes into the log and the file's name, and has a text "export.list.<name>".
// filtered says whether the user has narrowed the list down.
func describe[T any](name string, filtered bool, rows projections.Listing[T], columns ...column[T]) List {
	list := List{name: name, filtered: filtered, report: rows.IsReport()}
	for _, c := range columns {
		list.header = append(list.header, c.Heading)
	}
	list.header = append(list.header, sheet.Heading{Name: StampColumn, Width: instantWidth})
	list.each = func(ctx context.Context, r *projections.Reader, zone *time.Location, format Format, write func([]sheet.Value) error) (projections.Freshness, error) {
		values := make([]sheet.Value, len(list.header))
		return rows.Each(ctx, r, func(row T, fresh projections.Freshness) error {
			for i, c := range columns {
				values[i] = c.value(row, zone)
			}
			values[len(columns)] = sheet.InstantValue(format.stamp(fresh, zone))
			return write(values)
		})
	}
	return list
}

// Of is a described list.
func Of(table listing.Table) List {
	list := List{name: table.Name, filtered: table.Filtered, report: table.IsReport}
	for _, h := range table.Headings {
		list.header = append(list.header, h.Heading)
	}
	list.header = slices.Insert(list.header, table.Released, sheet.Heading{Name: StampColumn, Width: instantWidth})
	list.each = func(ctx context.Context, r *projections.Reader, zone *time.Location, format Format, write func([]sheet.Value) error) (projections.Freshness, error) {
		return table.Each(ctx, r, func(cells []sheet.Value, fresh projections.Freshness) error {
			return write(slices.Insert(cells, table.Released, sheet.InstantValue(format.stamp(fresh, zone))))
		})
	}
	return list
}
