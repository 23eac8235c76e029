package listing

import (
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
)

type changed = projections.ChangedValue

// Changes is all changes to people. Its file has a row for each value that a change altered, under the person's name of today.
var Changes = List[projections.ChangesQuery, changed]{
	About: About{
		Name: "changes", Path: "/changes", Role: account.Viewer,
		Summary:       "List all changes to people, newest first",
		ExportSummary: "Export the changes, one row for each value",
		Help:          "Export the changes to people, with old beside new.",
	},
	Query: func(in *Input) projections.ChangesQuery {
		query := projections.ChangesQuery{
			Person: in.ID(Filter{Name: "person", Param: "person_id", Help: "Only this person's."}),
			Search: in.Search(Filter{
				Doc:  "Words to find in any name ever entered, numbers and e-mail addresses.",
				Help: "Words to find in names and numbers.",
			}),
			Account: in.AccountID(Filter{
				Name: "account", Param: "account_id",
				Doc:  "Who made the change. The nil UUID is the command line.",
				Help: "Only those entered with this account.",
			}),
			Kind:   OneOf(in, Filter{Name: "kind"}, projections.ChangeKinds()...),
			Batch:  in.ID(Filter{Name: "batch", Param: "batch_id", Help: "Only those of this import or repair."}),
			Today:  in.Today,
			Paging: in.Paging,
		}
		const included = "An RFC 3339 instant, which is included."
		query.From, query.Until = in.Between(
			Filter{Name: "from", Param: "recorded_from", Doc: included, Help: "Recorded at or after this, such as 2026-03-01T00:00:00+01:00."},
			Filter{Name: "until", Param: "recorded_until", Doc: included, Help: "Recorded at or before this."})
		return query
	},
	Rows:     projections.AllChangedValues,
	Withheld: func(v changed) bool { return v.Record.Withheld },
	Columns: func(in *Input) []Column[changed] {
		author := func(v changed) projections.Author { return v.Record.Authors[v.Entry().Position] }
		return slices.Concat(
			[]Column[changed]{
				instant("recorded_at", func(v changed) time.Time { return v.Entry().RecordedAt }),
				id("person_id", func(v changed) uuid.UUID { return v.Person }),
			},
			person(func(v changed) (string, domain.Name) {
				details := v.Subject().DetailsOn(in.Today)
				return details.Number, details.Name
			}),
			[]Column[changed]{
				number("version", func(v changed) int { return v.Version }),
				text("kind", narrow, func(v changed) string { return string(v.Kind()) }),
				text("type", medium, func(v changed) string { return v.Entry().Event.Type() }),
				text("field", medium, func(v changed) string { return v.Field }),
				text("old", wide, func(v changed) string { return v.Old }),
				text("new", wide, func(v changed) string { return v.New }),
				date("valid_from", func(v changed) civil.Date { return v.From }),
				text("by", medium, func(v changed) string { return author(v).By }),
				text("requested_by", medium, func(v changed) string { return author(v).RequestedBy }),
				text("reason", wide, func(v changed) string { return v.Entry().Reason }),
				id("batch_id", func(v changed) uuid.UUID { return v.Entry().Batch }),
			},
		)
	},
}
