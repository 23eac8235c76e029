package project

import (
	"fmt"

	"domicile/internal/access"
	"domicile/internal/eventstore"
)

// Rules says what a reader finds in each table of people's rows. A new projection is covered unasked,
// and is taken to hold addresses until it says otherwise.
func (c *Catalog) Rules() (rules []access.Rule) {
	for _, p := range c.tables() {
		if p.Rows.of != eventstore.PersonKind {
			continue
		}
		rules = append(rules, access.Rule{Table: p.Table, Rows: p.seenRows})
		if p.hasTotals() {
			rules = append(rules, access.Rule{Table: p.totalsTable(), Rows: p.seenTotals})
		}
	}
	return rules
}

// seenRows leaves a withheld address out with its whole row, so that no search, filter or order can give it away.
func (p Projection) seenRows(v *access.View) string {
	inScope, shown := v.InScope, ""
	if p.AlsoUnlisted {
		inScope = v.EverInScope
	}
	if !p.WithoutAddresses {
		shown = access.Not(v.Withheld("t.person_id"))
	}
	return access.Where(p.Table, inScope("t.person_id"), shown)
}

// seenTotals takes the few protected people off the stored totals. For any other limit it adds up the rows that are left.
func (p Projection) seenTotals(v *access.View) string {
	if !v.SeesEveryone() || v.NoAddresses && !p.WithoutAddresses {
		return p.Totals.sums("("+p.seenRows(v)+") AS seen", "1")
	}
	withheld := access.Where(p.Table, v.Withheld("t.person_id"))
	if withheld == "" || p.WithoutAddresses {
		return ""
	}
	// The stored totals have no WHERE or join of their own, so PostgreSQL can still read them in the order of an index.
	return fmt.Sprintf(`
		SELECT %[1]s, total FROM (
			SELECT %[1]s, total, false AS lowered FROM %[2]s
			UNION ALL
			SELECT %[1]s, stored.total - theirs.total, true FROM (%[3]s) AS theirs JOIN %[2]s stored USING (%[1]s) WHERE stored.total <> theirs.total
		) AS totals WHERE lowered OR (%[1]s) NOT IN (SELECT %[1]s FROM (%[3]s) AS theirs)`,
		p.Totals.key(), p.totalsTable(), p.Totals.sums("("+withheld+") AS withheld", "1"))
}
