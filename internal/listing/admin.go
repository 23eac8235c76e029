package listing

import (
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
	"domicile/internal/auth"
	"domicile/projections"
)

type (
	user   = projections.Account
	token  = auth.Listed
	export = projections.Export
)

// Accounts is the list of accounts.
var Accounts = List[projections.AccountsQuery, user]{
	About: About{
		Name: "accounts", Path: "/accounts", Role: account.Admin,
		Summary:       "List accounts by name",
		ExportSummary: "Export accounts",
		Help:          "Export the accounts.",
	},
	Query: func(in *Input) projections.AccountsQuery {
		query := projections.AccountsQuery{
			Search: in.Search(Filter{
				Doc:  "Words to find in names, and in the number and e-mail address of the user's own record.",
				Help: "Words to find in names.",
			}),
			Role:   OneOf(in, Filter{Name: "role"}, account.Roles()...),
			Kind:   OneOf(in, Filter{Name: "kind", Only: API}, account.Human, account.Program, account.Demo),
			Today:  in.Today,
			Paging: in.Paging,
		}
		if person := in.ID(Filter{Name: "person_id", Only: API, Doc: "Finds a person's own account."}); person != uuid.Nil {
			query.People = []uuid.UUID{person}
		}
		return query
	},
	Rows: projections.AllAccounts,
	Columns: withAccess(always(
		text("name", wide, func(a user) string { return a.Name }),
		text("full_name", wide, func(a user) string { return a.FullName }),
		text("kind", narrow, func(a user) string { return string(a.Kind) }),
		text("role", narrow, func(a user) string { return string(a.Role) }),
		text("number", narrow, func(a user) string { return a.PersonNumber }),
		flag("disabled", func(a user) bool { return a.Disabled }),
		flag("has_password", func(a user) bool { return a.HasPassword }),
		flag("single_sign_on", func(a user) bool { return a.SingleSignOn }),
		instant("last_sign_in", func(a user) time.Time { return a.LastSignIn }),
		instant("locked_until", func(a user) time.Time { return a.LockedUntil }),
		flag("second_factor", func(a user) bool { return a.SecondFactor }),
	), func(a user) account.Access { return a.Access }),
}

// Tokens is the API tokens that work. What it reads holds neither a secret nor its hash.
var Tokens = List[projections.Paging, token]{
	About: About{
		Name: "tokens", Path: "/tokens", Role: account.Admin,
		Summary:       "List the tokens that work, by name",
		ExportSummary: "Export the list of tokens, without their secrets",
		Help:          "Export the list of tokens, without their secrets.",
	},
	Query: unfiltered,
	Rows:  func(projections.Paging) projections.Listing[token] { return projections.AllTokens() },
	Columns: withAccess(always(
		id("id", func(t token) uuid.UUID { return t.ID }),
		text("name", wide, func(t token) string { return t.Name }),
		text("role", narrow, func(t token) string { return string(t.Role) }),
		instant("created_at", func(t token) time.Time { return t.CreatedAt }),
		instant("used_at", func(t token) time.Time {
			if t.UsedAt == nil {
				return time.Time{}
			}
			return *t.UsedAt
		}),
	), func(t token) account.Access { return t.Access }, tokenExpiry),
}

// Exports is the list of exports before this one.
var Exports = List[projections.Paging, export]{
	About: About{
		Name: "exports", Path: "/exports", Role: account.Admin,
		Summary:       "List who has exported what, newest first",
		ExportSummary: "Export the list of exports",
		Help:          "Export who has exported what, and when.",
	},
	Query: unfiltered,
	Rows:  func(projections.Paging) projections.Listing[export] { return projections.AllExports() },
	Columns: always(
		instant("exported_at", func(x export) time.Time { return x.At }),
		text("by", wide, func(x export) string { return x.ByName }),
		text("list", medium, func(x export) string { return x.List }),
		text("format", narrow, func(x export) string { return x.Format }),
		flag("filtered", func(x export) bool { return x.Filtered }),
		number("rows", func(x export) int { return x.Rows }),
	),
}
