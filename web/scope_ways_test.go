package web_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/domain/account"
	guarded "domicile/internal/access"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// A snapshot names the people of a small scope. Any other read, and any large scope, asks of each row.
func TestBothWaysOfApplyingAScopeGiveTheSameRows(t *testing.T) {
	w, guard := newWorld(t), projections.Guard()
	w.Send(commands.Transfer{Target: w.now(w.ida, ""), Placement: commands.Placement{Site: new("Zwickau")}, On: "2026-08-01"})
	w.Send(commands.RetractRegistration{Target: w.now(w.numbered("K-3"), "")})
	w.CatchUp()
	for site, people := range map[string]int{"Kiel": 2, "Zwickau": 2, "Nowhere": 0} {
		var granted account.Access
		apptest.Must(t, json.Unmarshal([]byte(`{"site": ["`+site+`"]}`), &granted.Scope))
		ctx := guarded.With(t.Context(), guarded.Of(uuid.New(), granted, w.Today()))
		for _, table := range slices.DeleteFunc(w.Strings(`SELECT tablename::text FROM pg_tables`), func(name string) bool { return !guard.Covers(name) }) {
			var named, asked []string
			all := `SELECT ARRAY(SELECT t::text FROM ` + table + ` t ORDER BY 1)`
			apptest.Must(t, guard.Over(w.Pool).QueryRow(ctx, all).Scan(&asked))
			apptest.Must(t, guard.Over(w.Pool).Snapshot(ctx, func(tx *guarded.Tx) error { return tx.QueryRow(ctx, all).Scan(&named) }))
			equal(t, table+" in "+site, asked, named)
		}
		var got int
		apptest.Must(t, guard.Over(w.Pool).QueryRow(ctx, `SELECT count(DISTINCT person_id) FROM employees`).Scan(&got))
		equal(t, "the people in "+site, people, got)
	}
}
