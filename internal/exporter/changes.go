package exporter

import (
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/projections"
)

// Changes has one row for each value that a change altered, under the person's name of today.
func Changes(q projections.ChangesQuery, today civil.Date) List {
	type value = projections.ChangedValue
	filtered := q != projections.ChangesQuery{Paging: q.Paging}
	author := func(v value) projections.Author { return v.Record.Authors[v.Entry().Position] }
	return describe("changes", filtered, projections.AllChangedValues(q), slices.Concat(
		[]column[value]{
			instant("recorded_at", func(v value) time.Time { return v.Entry().RecordedAt }),
			text("person_id", 36, func(v value) string { return v.Person.String() }),
		},
		person(func(v value) (string, domain.Name) {
			details := v.Subject().DetailsOn(today)
			return details.Number, details.Name
		}),
		[]column[value]{
			number("version", func(v value) int { return v.Version }),
			text("kind", narrow, func(v value) string { return string(v.Kind()) }),
			text("type", medium, func(v value) string { return v.Entry().Event.Type() }),
			text("field", medium, func(v value) string { return v.Field }),
			text("old", wide, func(v value) string { return v.Old }),
			text("new", wide, func(v value) string { return v.New }),
			date("valid_from", func(v value) civil.Date { return v.From }),
			text("by", medium, func(v value) string { return author(v).By }),
			text("requested_by", medium, func(v value) string { return author(v).RequestedBy }),
			text("reason", wide, func(v value) string { return v.Entry().Reason }),
			text("batch_id", 36, func(v value) string {
				if id := v.Entry().Batch; id != uuid.Nil {
					return id.String()
				}
				return ""
			}),
		},
	)...)
}
