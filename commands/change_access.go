package commands

import (
	"context"
	"maps"
	"slices"
	"strings"

	"domicile/domain"
	"domicile/domain/account"
	"domicile/internal/picklist"
)

// Grant is a scope and rights, as they were typed. What it does not name stays as it is.
// Its collections are behind pointers, so that the actions stay comparable.
type Grant struct {
	// Scope has all values of each fact that it names. With an empty list, a fact no longer limits the account.
	Scope *map[string][]string `json:"scope,omitempty"`
	// The rights are "protected", "addresses" and "export".
	Allow *[]string `json:"allow,omitempty"`
	Deny  *[]string `json:"deny,omitempty"`
	// ScopeShown is what a form was opened with. What others have added or removed since then stays so.
	ScopeShown *account.Scope `json:"-"`
}

// ChangeAccess gives an account another scope or other rights, from its next request on.
type ChangeAccess struct {
	AccountTarget
	Grant
}

func (ChangeAccess) Name() string { return "change-access" }

func (c ChangeAccess) decide(ctx context.Context, u *unitOfWork) error {
	return c.change(ctx, u, func(a *account.Account) error {
		access, err := u.grant(ctx, c.Grant, a.State().Access)
		if err != nil || u.invalid() {
			return err
		}
		return a.ChangeAccess(access)
	})
}

// firstGrant is [unitOfWork.grant] for a new account or token. There, a fact without values is a script that lacks them.
func (u *unitOfWork) firstGrant(ctx context.Context, g Grant) (account.Access, error) {
	scope := keep(g.Scope, nil)
	for _, name := range slices.Sorted(maps.Keys(scope)) {
		if len(scope[name]) == 0 {
			u.fail(domain.Problem{Field: "scope", Code: "scope.no_value", Value: name})
		}
	}
	return u.grant(ctx, g, account.Access{})
}

// giveFirst gives a new account its access, if that is not the usual one.
func giveFirst(a *account.Account, access account.Access) error {
	if access == (account.Access{}) {
		return nil
	}
	return a.ChangeAccess(access)
}

// grant returns an access with a grant on top, and notes what is wrong with that.
func (u *unitOfWork) grant(ctx context.Context, g Grant, access account.Access) (_ account.Access, err error) {
	u.asks = u.Asks
	if g.Scope != nil {
		access.Scope, err = u.scope(ctx, g, access.Scope)
	}
	allowed := map[string]bool{}
	for i, rights := range []*[]string{g.Allow, g.Deny} {
		field, allow := []string{"allow", "deny"}[i], i == 0
		for _, typed := range keep(rights, nil) {
			right := strings.ToLower(u.text(field, typed, maxText))
			switch right {
			case "protected":
				access.Protected = allow
			case "addresses":
				access.NoAddresses = !allow
			case "export":
				access.NoExport = !allow
			default:
				u.fail(domain.Problem{Field: field, Code: "right.unknown", Value: right})
			}
			if !allow && allowed[right] {
				u.fail(domain.Problem{Field: field, Code: "right.both", Value: right})
			}
			allowed[right] = allow
		}
	}
	return access, err
}

func (u *unitOfWork) scope(ctx context.Context, g Grant, has account.Scope) (account.Scope, error) {
	lists, err := picklist.Read(ctx, u.store.Querier())
	if err != nil {
		return has, err
	}
	for _, name := range slices.Sorted(maps.Keys(*g.Scope)) {
		i := slices.IndexFunc(account.ScopeFacts(), func(f domain.Fact) bool { return f.Name == name })
		if i < 0 {
			u.fail(domain.Problem{Field: "scope", Code: "scope.unknown_field", Value: name})
			continue
		}
		fact := account.ScopeFacts()[i]
		values, err := u.scopeValues(ctx, lists, fact, (*g.Scope)[name], has.Plus(keep(g.ScopeShown, account.Scope{})))
		if err != nil {
			return has, err
		}
		if g.ScopeShown != nil && len(values) > 0 {
			typed, before := account.Scope{}.With(fact, values...), account.Scope{}.With(fact, g.ScopeShown.Values(fact)...)
			// Two users who each take a value away must not leave the fact without a limit.
			if both := has.Plus(typed.Minus(before)).Minus(before.Minus(typed)).Values(fact); len(both) > 0 && len(has.Values(fact)) > 0 {
				values = both
			}
		}
		has = has.With(fact, values...)
	}
	return has, nil
}

// scopeValues gives new values the spelling that people have, since a scope matches exactly.
func (u *unitOfWork) scopeValues(ctx context.Context, lists *picklist.Lists, fact domain.Fact, typed []string, known account.Scope) (values []string, _ error) {
	field := "scope." + fact.Name
	for _, text := range typed {
		text = u.text(field, text, maxText)
		if text == "" {
			u.fail(domain.Problem{Field: field, Code: "scope.no_value", Value: fact.Name})
			continue
		}
		if known.Has(fact, text) {
			values = append(values, text)
			continue
		}
		value, said := lists.Pick(fact, text, "")
		for _, p := range said {
			switch p.Field = field; p.Code {
			case picklist.New:
				p.Code = "scope.nobody"
			case picklist.Near:
				p.Code = "scope.nobody_near"
			}
			if u.asks && p.Code != picklist.Respelled {
				u.note(p)
			} else {
				u.notices = append(u.notices, p)
			}
		}
		former, err := lists.FormerNamesInUse(ctx, u.store.Querier(), fact, value)
		if err != nil {
			return nil, err
		}
		values = append(append(values, value), former...)
	}
	return values, nil
}
