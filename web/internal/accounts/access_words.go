package accounts

import (
	"strings"

	"domicile/domain/account"
	"domicile/web/internal/page"
	"domicile/web/ui"
)

// scopeLines has one for each fact that a scope names, with a word between its values.
func scopeLines(env ui.Env, scope account.Scope, between string) (lines []string) {
	for fact, values := range scope.All() {
		lines = append(lines, env.Label(fact)+": "+strings.Join(values, " "+env.Text(between)+" "))
	}
	return lines
}

// rightWords names the rights that are not the usual ones.
func rightWords(env ui.Env, access account.Access) (words []string) {
	if access.Protected {
		words = append(words, env.Text("grant.protected"))
	}
	if access.NoAddresses {
		words = append(words, env.Text("grant.no_addresses"))
	}
	if access.NoExport {
		words = append(words, env.Text("grant.no_export"))
	}
	return words
}

func accessChangeWords(env ui.Env, e account.AccessChanged) string {
	var sentences []string
	scope := func(key string, values account.Scope) {
		if values != (account.Scope{}) {
			sentences = append(sentences, env.Text(key, "Values", page.Join("; ", scopeLines(env, values, "grant.and")...)))
		}
	}
	right := func(has *bool, given, taken string) {
		if has != nil && *has {
			sentences = append(sentences, env.Text(given))
		} else if has != nil {
			sentences = append(sentences, env.Text(taken))
		}
	}
	scope("grant.added", e.Added)
	scope("grant.removed", e.Removed)
	right(e.Protected, "grant.protected_given", "grant.protected_taken")
	right(e.Addresses, "grant.addresses_given", "grant.addresses_taken")
	right(e.Export, "grant.export_given", "grant.export_taken")
	return strings.Join(sentences, " ")
}
