package listing

import (
	"context"
	"strings"

	"domicile/domain/account"
	"domicile/internal/picklist"
	"domicile/projections"
)

type pickValue = projections.PickValue

// PickLists is the values of the facts that many people share.
var PickLists = List[projections.PickListsQuery, pickValue]{
	About: About{
		Name: "pick-lists", Path: "/pick-lists", Role: account.Admin, Schema: "PickValue",
		Summary:       "List the departments, payroll groups, entities, sites and cost centres, with their head counts",
		ExportSummary: "Export the pick-lists",
		Help:          "Export the departments, payroll groups and the like, with their head counts.",
	},
	Query: func(in *Input) projections.PickListsQuery {
		var facts []string
		for _, fact := range picklist.Facts() {
			facts = append(facts, fact.Name)
		}
		return projections.PickListsQuery{Fact: OneOf(in, Filter{Name: "fact"}, facts...), Today: in.Today, Paging: in.Paging}
	},
	Rows: projections.AllPickValues,
	Page: func(ctx context.Context, r *projections.Reader, q projections.PickListsQuery) (projections.Page[pickValue], projections.Freshness, error) {
		return r.PickLists(ctx, q)
	},
	Columns: func(*Input) []Column[pickValue] {
		return []Column[pickValue]{
			text("fact", medium, func(v pickValue) string { return v.Fact }).example("department"),
			text("value", wide, func(v pickValue) string { return v.Value }),
			number("people", func(v pickValue) int { return v.People }).doc("Who have it today, and have not left."),
			number("others", func(v pickValue) int { return v.Others }).doc("Who had it, are going to have it, or have left with it."),
			text("now_called", medium, func(v pickValue) string { return v.NowCalled }).doc("For a payroll group's former name, its present one."),
			text("former_names", wide, func(v pickValue) string { return strings.Join(v.FormerNames, ", ") }).doc("Of a payroll group."),
		}
	},
}
