package exporter

import (
	"time"

	"domicile/internal/auth"
	"domicile/projections"
)

// Accounts is the list of accounts.
func Accounts(q projections.AccountsQuery) List {
	type account = projections.Account
	return describe("accounts", q.Search != "" || q.Role != "" || q.Kind != "" || q.People != nil, projections.AllAccounts(q),
		text("name", wide, func(a account) string { return a.Name }),
		text("full_name", wide, func(a account) string { return a.FullName }),
		text("kind", narrow, func(a account) string { return string(a.Kind) }),
		text("role", narrow, func(a account) string { return string(a.Role) }),
		text("number", narrow, func(a account) string { return a.PersonNumber }),
		flag("disabled", func(a account) bool { return a.Disabled }),
		flag("has_password", func(a account) bool { return a.HasPassword }),
		flag("single_sign_on", func(a account) bool { return a.SingleSignOn }),
		instant("last_sign_in", func(a account) time.Time { return a.LastSignIn }),
		instant("locked_until", func(a account) time.Time { return a.LockedUntil }),
	)
}

// Tokens is the API tokens that work. What it reads holds neither a secret nor its hash.
func Tokens() List {
	type token = auth.Listed
	return describe("tokens", false, projections.AllTokens(),
		text("id", 36, func(t token) string { return t.ID.String() }),
		text("name", wide, func(t token) string { return t.Name }),
		text("role", narrow, func(t token) string { return string(t.Role) }),
		instant("created_at", func(t token) time.Time { return t.CreatedAt }),
		instant("used_at", func(t token) time.Time {
			if t.UsedAt == nil {
				return time.Time{}
			}
			return *t.UsedAt
		}),
	)
}

// Exports is the list of exports before this one.
func Exports() List {
	type export = projections.Export
	return describe("exports", false, projections.AllExports(),
		instant("exported_at", func(x export) time.Time { return x.At }),
		text("by", wide, func(x export) string { return x.ByName }),
		text("list", medium, func(x export) string { return x.List }),
		text("format", narrow, func(x export) string { return x.Format }),
		flag("filtered", func(x export) bool { return x.Filtered }),
		number("rows", func(x export) int { return x.Rows }),
	)
}
