package listing

import (
	"slices"
	"time"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/domain/request"
	"domicile/projections"
)

type wish = projections.Request

// Requests is the employees' requests, with their names as they are today.
var Requests = List[projections.RequestsQuery, wish]{
	About: About{
		Name: "requests", Path: "/requests", Role: account.Viewer,
		Summary:       "List employees' requests to change their address or contact details",
		ExportSummary: "Export requests",
		Help:          "Export employees' requests.",
	},
	Query: func(in *Input) projections.RequestsQuery {
		return projections.RequestsQuery{Status: requestStatus(in), Person: in.ID(Filter{Name: "person_id", Only: API}), Paging: in.Paging}
	},
	Rows:     projections.AllRequests,
	Withheld: func(r wish) bool { return r.Record.Withheld },
	Columns: func(in *Input) []Column[wish] {
		return slices.Concat(
			person(func(r wish) (string, domain.Name) {
				details := r.Record.Person().DetailsOn(in.Today)
				return details.Number, details.Name
			}),
			[]Column[wish]{
				text("kind", narrow, func(r wish) string { return string(r.Kind) }),
				text("status", narrow, func(r wish) string { return string(r.Status) }),
				instant("submitted_at", func(r wish) time.Time { return r.At }),
				text("note", wide, func(r wish) string { return r.Note }),
				date("requested_since", func(r wish) civil.Date { return r.Wish.On }),
			},
			// Under the importer's own names, a wish that was declined could be imported as a fact.
			address("requested_", func(r wish) domain.Address { return r.Wish.Address }),
			[]Column[wish]{
				text("decided_by", medium, func(r wish) string { return r.DeciderName }),
				instant("decided_at", func(r wish) time.Time { return r.DecidedAt }),
				text("answer", wide, func(r wish) string { return r.Answer }),
				date("approved_since", func(r wish) civil.Date { return r.Granted.On }),
			},
			address("approved_", func(r wish) domain.Address { return r.Granted.Address }),
			contact("requested_", func(r wish) domain.Particulars { return r.Wish.Contact.Particulars }),
			contact("approved_", func(r wish) domain.Particulars { return r.Granted.Contact.Particulars }),
		)
	},
}

// RequestStatuses are those that the inbox offers. The last one stands for any.
var RequestStatuses = []request.Status{request.StatusOpen, request.StatusApproved, request.StatusDeclined, request.StatusWithdrawn, all}

// requestStatus is empty for all. The page is an inbox, so there the default is the open requests.
func requestStatus(in *Input) request.Status {
	filter := Filter{Name: "status", Doc: "Open requests come oldest first; any other selection newest first."}
	statuses := RequestStatuses[:len(RequestStatuses)-1]
	if in.Surface == Page {
		filter.Default, statuses = string(request.StatusOpen), RequestStatuses
	}
	status := OneOf(in, filter, statuses...)
	if status == all {
		return ""
	}
	in.narrowIf(status != "")
	return status
}
