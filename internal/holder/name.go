// Package holder tells whose an account is, and whose it was. An account can be tied to one person after another,
// and its user name is only what an admin typed, so neither says by itself whose data it holds.
package holder

import (
	"slices"

	"domicile/domain"
	"domicile/internal/platform/search"
)

// Bears reports whether an account's full name is one of a person's names, former ones included.
// It needs a word of the given name and one of the family name, in any order and spelling that search accepts.
func Bears(person *domain.Person, fullName string) bool {
	typed := slices.Concat(search.Spellings(fullName)...)
	has := func(part string) bool {
		return part == "" || slices.ContainsFunc(slices.Concat(search.Spellings(part)...), func(form string) bool { return slices.Contains(typed, form) })
	}
	return len(typed) > 0 && slices.ContainsFunc(person.Names(), func(n domain.Dated[domain.Name]) bool {
		unspaced := search.Fold(n.Value.Family + n.Value.Given) // as Chinese and Korean names are written
		return unspaced != "" && (has(n.Value.Given) && has(n.Value.Family) || slices.Contains(typed, unspaced))
	})
}

// RegisteredAgain reports whether two records are of the one person whom an account names, as after an import that was undone and repeated.
func RegisteredAgain(former, present *domain.Person, fullName string) bool {
	return !former.Listed() && Bears(former, fullName) && Bears(present, fullName)
}
