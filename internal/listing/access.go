package listing

import (
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"
	"github.com/google/uuid"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/accesslog"
	"domicile/projections"
)

type look = projections.Look

// AccessLog is who looked at whom.
var AccessLog = List[projections.AccessLogQuery, look]{
	About: About{
		Name: "access-log", Path: "/access-log", Role: account.Admin,
		Summary:       "List who has opened whose record, or was shown a protected address, newest first",
		ExportSummary: "Export who looked at whom",
		Help:          "Export who looked at whom, and when.",
	},
	Query: func(in *Input) projections.AccessLogQuery {
		return projections.AccessLogQuery{
			Person:  in.ID(Filter{Name: "person", Param: "person_id", Doc: "Only the looks at this person."}),
			Account: in.AccountID(Filter{Name: "account", Param: "account_id", Doc: "Only the looks of this account. The nil UUID is the command line."}),
			What:    OneOf(in, Filter{Name: "what"}, accesslog.Opened, accesslog.Protected),
			Today:   in.Today,
			Paging:  in.Paging,
		}
	},
	Rows: projections.AllLooks,
	Columns: always(slices.Concat(
		[]Column[look]{
			instant("at", func(l look) time.Time { return l.At }),
			text("by", wide, func(l look) string { return l.AccountName }),
			text("what", narrow, func(l look) string { return string(l.What) }),
		},
		person(func(l look) (string, domain.Name) { return l.Number, l.Name }),
		[]Column[look]{
			id("account_id", func(l look) uuid.UUID { return l.Account }),
			id("person_id", func(l look) uuid.UUID { return l.Person }),
		},
	)...),
}

// withAccess adds further columns to those of a list of accounts or tokens, and then their scope and rights.
func withAccess[Row any](released func(*Input) []Column[Row], of func(Row) account.Access, further ...func(*Input) Column[Row]) func(*Input) []Column[Row] {
	return func(in *Input) []Column[Row] {
		var added []Column[Row]
		for _, column := range further {
			added = append(added, column(in))
		}
		added = append(added,
			text("scope", wide, func(row Row) string { return scopeText(of(row).Scope) }),
			flag("sees_protected", func(row Row) bool { return of(row).Protected }),
			flag("sees_addresses", func(row Row) bool { return !of(row).NoAddresses }),
			flag("may_export", func(row Row) bool { return !of(row).NoExport }),
		)
		for i := range added {
			added[i].Added = true
		}
		return slices.Concat(released(in), added)
	}
}

func tokenExpiry(in *Input) Column[token] {
	return date("expires", func(t token) civil.Date { return t.LastDay(in.Zone) })
}

// scopeText writes each value as --scope takes it.
func scopeText(scope account.Scope) string {
	var pairs []string
	for fact, values := range scope.All() {
		for _, value := range values {
			pairs = append(pairs, fact.Name+"="+value)
		}
	}
	return strings.Join(pairs, "; ")
}
