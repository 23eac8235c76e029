package projections_test

import (
	"strings"
	"testing"

	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// Pages ask whether anyone has a particular, and without an index that would read the whole register each time.
func TestEveryFactThatIsNotInTheIndexOfWordsHasAnIndex(t *testing.T) {
	a := open(t)
	ctx := t.Context()
	tx, err := a.Pool.Begin(ctx)
	apptest.Must(t, err)
	defer func() { _ = tx.Rollback(ctx) }()
	_, err = tx.Exec(ctx, `SET LOCAL enable_seqscan = off`)
	apptest.Must(t, err)

	facts := append(domain.PersonFacts(domain.InParticulars, domain.InAssignment), domain.CustomFact("manager", domain.TextFact))
	for _, fact := range facts {
		filter := projections.FactFilter{Fact: fact, Value: "x"}
		if fact.IsDate() {
			filter = projections.FactFilter{Fact: fact, Period: domain.Period{First: today, Last: today}}
		}
		where, args := filter.Where()
		var plan string
		apptest.Must(t, tx.QueryRow(ctx, `EXPLAIN (FORMAT YAML) SELECT FROM employees e`+where, args...).Scan(&plan))
		if !strings.Contains(plan, "Index Cond") {
			t.Errorf("no index serves%s:\n%s", where, plan)
		}
	}

	sql, args := projections.RegionLookup("Texas")
	var plan string
	apptest.Must(t, tx.QueryRow(ctx, `EXPLAIN (FORMAT YAML) `+sql, args...).Scan(&plan))
	if !strings.Contains(plan, "residences_by_region") {
		t.Errorf("no index serves a region:\n%s", plan)
	}
}
