package listing

import (
	"strings"

	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/projections"
)

type duplicate = projections.Duplicate

// Duplicates lists the pairs of records that may be one person.
var Duplicates = List[projections.DuplicatesQuery, duplicate]{
	About: About{
		Name: "duplicates", Path: "/reports/duplicates", Role: account.Viewer, OfAddresses: true,
		Summary:       "List the pairs of records that may be one person, likeliest first",
		ExportSummary: "Export the duplicates report",
		Help:          "Export the pairs of records that may be one person.",
	},
	Query: func(in *Input) projections.DuplicatesQuery {
		return projections.DuplicatesQuery{Today: in.Today, Paging: in.Paging}
	},
	Rows: projections.AllDuplicates,
	Columns: func(in *Input) []Column[duplicate] {
		return []Column[duplicate]{
			text("a_number", narrow, func(d duplicate) string { return d.A.Number }),
			text("a_name", wide, func(d duplicate) string { return d.A.Name.Full() }),
			text("b_number", narrow, func(d duplicate) string { return d.B.Number }),
			text("b_name", wide, func(d duplicate) string { return d.B.Name.Full() }),
			number("score", func(d duplicate) int { return d.Score }),
			text("reasons", 2*wide, func(d duplicate) string { return strings.Join(ReasonWords(d, in.Explain), ", ") }),
			id("a_id", func(d duplicate) uuid.UUID { return d.A.Person }),
			id("b_id", func(d duplicate) uuid.UUID { return d.B.Person }),
		}
	},
}

// ReasonWords returns a pair's reasons as a clerk would say them.
func ReasonWords(d projections.Duplicate, explain func(domain.Problem) string) []string {
	words := make([]string, len(d.Reasons))
	for i, reason := range d.Reasons {
		words[i] = explain(domain.Problem{Code: "duplicate." + reason})
	}
	return words
}
