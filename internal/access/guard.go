package access

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Rule says what a reader finds in a table.
type Rule struct {
	Table string
	// Rows returns the query that stands in for the table, or nothing if the table itself will do. Its own names are those of real tables.
	Rows func(v *View) string
}

// Guard puts a WITH clause in front of each statement, which gives every table in it the rows of its rule.
// So a query needs no condition of its own, and cannot forget one. PostgreSQL folds the clause in, and uses its indexes as before.
// Row-level security would need a second role, and does not hold for the superuser of a private server.
type Guard struct {
	rules map[string]Rule
	large sync.Map // from a scope to the day on which it had more than [fewRows]
}

// NewGuard takes one rule for each table that says anything about people. Of two, the later counts.
func NewGuard(rules ...Rule) *Guard {
	g := &Guard{rules: map[string]Rule{}}
	for _, rule := range rules {
		g.rules[rule.Table] = rule
	}
	return g
}

// Covers reports whether a table has a rule.
func (g *Guard) Covers(table string) bool { return g.rules[table].Rows != nil }

var cursor = regexp.MustCompile(`^DECLARE \w+ [A-Z ]*CURSOR FOR `)

// rewrite returns the statement as it is if none of its tables hides anything.
func (g *Guard) rewrite(v View, sql string, args []any) (string, []any) {
	v.Statement, v.args = sql, slices.Clip(args)
	var named, bodies, shadows []string
	for word := range strings.FieldsFuncSeq(sql, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') }) {
		rule, guarded := g.rules[word]
		if !guarded || slices.Contains(named, word) {
			continue
		}
		named = append(named, word)
		if rows := rule.Rows(&v); rows != "" {
			bodies = append(bodies, "seen_"+word+" AS NOT MATERIALIZED ("+rows+")")
			shadows = append(shadows, word+" AS NOT MATERIALIZED (SELECT * FROM seen_"+word+")")
		}
	}
	if len(bodies) == 0 {
		return sql, args
	}
	declaration := cursor.FindString(sql)
	if sql = strings.TrimSpace(sql[len(declaration):]); strings.HasPrefix(sql, "WITH") {
		sql = "SELECT * FROM (" + sql + ") AS guarded" // a statement has one WITH
	}
	// All bodies come first, where no name is taken yet.
	return declaration + "WITH " + strings.Join(append(bodies, shadows...), ", ") + " " + sql, v.args
}
