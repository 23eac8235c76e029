package listing

import (
	"slices"

	"cloud.google.com/go/civil"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
)

type entry = projections.Entry

// People is the employee list. Its file imports again to the same values.
var People = List[projections.DirectoryQuery, entry]{
	About: About{
		Name: "people", Path: "/people", Role: account.Viewer,
		Summary:       "List people",
		ExportSummary: "Export people",
		Help:          "Export the people who have not left, with their addresses.",
	},
	Query:   func(in *Input) projections.DirectoryQuery { return directoryQuery(in, API|CommandLine) },
	Rows:    projections.AllEmployees,
	Columns: entryColumns,
}

// Addresses is the address list. Its file imports again to the same values.
var Addresses = List[projections.DirectoryQuery, entry]{
	About: About{
		Name: "addresses", Path: "/addresses", Role: account.Viewer,
		Summary:       "List the addresses valid on a day, as known now or earlier",
		ExportSummary: "Export the addresses valid on a day",
		Help:          "Export the addresses that are valid on a day.",
	},
	Query: func(in *Input) projections.DirectoryQuery {
		query := directoryQuery(in, Page|API|CommandLine)
		query.KnownAt = in.Instant(KnownAt)
		return query
	},
	Rows: projections.AllAddresses,
	Columns: func(in *Input) []Column[entry] {
		return append(entryColumns(in), date("until", func(e entry) civil.Date { return e.Until }))
	},
}

// KnownAt picks an instant in the past. A person's own page and operation take it too.
var KnownAt = Filter{
	Name: "known_at",
	Doc:  "An RFC 3339 instant. Only what was recorded up to and including it counts.",
	Help: "Leave out what was recorded after this, such as 2026-03-31T12:00:00+02:00.",
}

// directoryQuery shows today, but on the surfaces where the day can be chosen.
func directoryQuery(in *Input, anyDay Surface) projections.DirectoryQuery {
	return projections.DirectoryQuery{
		On: in.Day(Filter{Name: "on", Only: anyDay, Doc: "The day to show. The default is today."}),
		Search: in.Search(Filter{
			Doc:  "Words to find in names, also former and planned ones, numbers, e-mail and addresses.",
			Help: "Words to find in names, numbers and addresses.",
		}),
		Status: OneOf(in, Filter{
			Name: "status", Default: "current", Placeholder: "current|left|all",
			Doc:  "current is everyone who has not left.",
			Help: "The default, current, leaves out who has left by that day.",
		}, projections.Current, projections.Left, projections.All),
		Department: in.Text(Filter{Name: "department", Help: "Only this department."}),
		Country:    in.Country(Filter{Help: "Only addresses in this country."}),
		Sort: OneOf(in, Filter{Name: "sort", Default: "name", arranges: true, Help: "One of ${enum}."},
			projections.ByName, projections.ByNumber, projections.ByDepartment, projections.ByPostalCode, projections.ByCity, projections.BySince),
		Descending: OneOf(in, Filter{Name: "order", Default: "asc", arranges: true, Help: "One of ${enum}."}, "asc", "desc") == "desc",
		Today:      in.Today,
		Paging:     in.Paging,
	}
}

func entryColumns(in *Input) []Column[entry] {
	return slices.Concat(
		facts(in.Facts(), entry.Details),
		[]Column[entry]{
			date("hired_on", func(e entry) civil.Date { return e.HiredOn }),
			date("left_on", func(e entry) civil.Date { return e.LeftOn }),
		},
		address("", func(e entry) domain.Address { return e.Address }),
		[]Column[entry]{date("since", func(e entry) civil.Date { return e.Since })},
		postalColumns(),
	)
}
