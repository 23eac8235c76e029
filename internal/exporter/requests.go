package exporter

import (
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/projections"
)

// Requests is the employees' requests, with their names as they are today.
func Requests(q projections.RequestsQuery, today civil.Date) List {
	type request = projections.Request
	return describe("requests", q.Status != "" || q.Person != uuid.Nil, projections.AllRequests(q), slices.Concat(
		person(func(r request) (string, domain.Name) {
			details := r.Record.Person().DetailsOn(today)
			return details.Number, details.Name
		}),
		[]column[request]{
			text("kind", narrow, func(r request) string { return string(r.Kind) }),
			text("status", narrow, func(r request) string { return string(r.Status) }),
			instant("submitted_at", func(r request) time.Time { return r.At }),
			text("note", wide, func(r request) string { return r.Note }),
			date("requested_since", func(r request) civil.Date { return r.Wish.On }),
		},
		// Under the importer's own names, a wish that was declined could be imported as a fact.
		address("requested_", func(r request) domain.Address { return r.Wish.Address }),
		[]column[request]{
			text("decided_by", medium, func(r request) string { return r.DeciderName }),
			instant("decided_at", func(r request) time.Time { return r.DecidedAt }),
			text("answer", wide, func(r request) string { return r.Answer }),
			date("approved_since", func(r request) civil.Date { return r.Granted.On }),
		},
		address("approved_", func(r request) domain.Address { return r.Granted.Address }),
	)...)
}
