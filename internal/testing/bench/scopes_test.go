package bench_test

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"domicile/commands"
)

// BenchmarkScopes sets whole pages of an account with a scope against the same of one without.
func BenchmarkScopes(b *testing.B) {
	everyone := openToRead(b, chosen().people)
	for _, scope := range []struct{ name, fact, value string }{
		{"half of all", "payroll_group", "Monthly"},
		{"a small department", "department", department(50)},
	} {
		scoped := everyone
		scoped.session = "domicile_session=" + everyone.Session(everyone.Do(commands.Invite{
			UserName: "scoped-" + strings.ToLower(rand.Text()), Role: "editor", Grant: commands.Grant{Scope: &map[string][]string{scope.fact: {scope.value}}},
		}).ID)
		for _, p := range []struct {
			name string
			page page
		}{
			{"people", fixed("/people")},
			{"addresses", fixed("/addresses")},
			{"a search", fixed("/people?q=" + url.QueryEscape(familyName(0)))},
			{"the changes", fixed("/changes")},
			{"the headcount", fixed("/reports/headcount")},
		} {
			b.Run(scope.name+"/"+p.name, func(b *testing.B) {
				compare(b.Name(), "ms", func() float64 { return scoped.time(p.page) }, func() float64 { return everyone.time(p.page) })
			})
		}
	}
}
