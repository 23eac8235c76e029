package account

import (
	"slices"

	"domicile/domain"
)

// check says what is wrong with an access for an account that has a role.
func (access Access) check(role Role) error {
	switch {
	case role == Employee && access != Access{}:
		return refuse("", "access.employee")
	case role == Admin && access.Scope != Scope{}:
		return refuse("scope", "scope.admin")
	case access.Protected && access.NoAddresses:
		return refuse("allow", "access.contradiction")
	default:
		return nil
	}
}

// ChangeAccess gives the account another scope or other rights. Admins may do it for their own, since an office may have only one.
func (a *Account) ChangeAccess(to Access) error {
	if err := to.check(a.state.Role); err != nil {
		return err
	}
	if to == a.state.Access {
		return refuseUnchanged()
	}
	a.setAccess(to)
	return nil
}

// setAccess records what differs, if anything does.
func (a *Account) setAccess(to Access) {
	was := a.state.Access
	if to == was {
		return
	}
	changed := func(had, has bool) *bool {
		if had == has {
			return nil
		}
		return &has
	}
	a.applyChange(AccessChanged{
		Added: to.Scope.Minus(was.Scope), Removed: was.Scope.Minus(to.Scope), Protected: changed(was.Protected, to.Protected),
		Addresses: changed(!was.NoAddresses, !to.NoAddresses), Export: changed(!was.NoExport, !to.NoExport),
	})
}

// AccessChanged takes effect on the next request, also for those who are signed in. A right that it does not name stays.
type AccessChanged struct {
	Added     Scope `json:"added,omitzero"` // values that the scope has gained
	Removed   Scope `json:"removed,omitzero"`
	Protected *bool `json:"protected,omitempty"`
	Addresses *bool `json:"addresses,omitempty"`
	Export    *bool `json:"export,omitempty"`
}

func (AccessChanged) Type() string { return "AccessChanged" }

func (e AccessChanged) apply(s *State) {
	s.Access.Scope = s.Access.Scope.Plus(e.Added).Minus(e.Removed)
	if e.Protected != nil {
		s.Access.Protected = *e.Protected
	}
	if e.Addresses != nil {
		s.Access.NoAddresses = !*e.Addresses
	}
	if e.Export != nil {
		s.Access.NoExport = !*e.Export
	}
}

// Has reports whether the scope names a value of a fact.
func (s Scope) Has(fact domain.Fact, value string) bool {
	return slices.Contains(s.Values(fact), value)
}

// Plus returns the scope with the values of another too.
func (s Scope) Plus(other Scope) Scope {
	for fact, values := range other.All() {
		s = s.With(fact, append(s.Values(fact), values...)...)
	}
	return s
}

// Minus returns the scope without the values of another. A fact that has none left no longer limits it.
func (s Scope) Minus(other Scope) Scope {
	for fact, values := range other.All() {
		s = s.With(fact, slices.DeleteFunc(s.Values(fact), func(value string) bool { return slices.Contains(values, value) })...)
	}
	return s
}
