package projections_test

import (
	"testing"

	"domicile/internal/testing/apptest"
)

func awaitRebuilds(t *testing.T, a *apptest.App) {
	t.Helper()
	a.StartWorker()
	apptest.Eventually(t, "no rebuild is wanted", func() bool { return a.Count(`SELECT count(*) FROM builds WHERE wanted_at IS NOT NULL`) == 0 })
}

func TestAProjectionOfAHigherVersionRebuildsByItself(t *testing.T) {
	old := open(t)
	old.Register("Ada", "Brandt", apptest.Bonn)
	old.CatchUp()
	old.Exec(`
		UPDATE builds SET version = version - 1 WHERE name IN ('employees', 'headcount');
		UPDATE employees SET search = ''; UPDATE headcount SET city = 'BONN'; UPDATE residences SET search = ''`)

	upgraded := apptest.OpenAt(t, old.URL)
	awaitRebuilds(t, upgraded)

	if found := upgraded.Discrepancies(); len(found) != 1 || found[0][:11] != "residences:" {
		t.Errorf("only what has kept its version should be left, but verify finds %q", found)
	}
}

func TestARebuildThatFellSilentIsTakenOver(t *testing.T) {
	a := open(t)
	a.Register("Ada", "Brandt", apptest.Bonn)
	apptest.Must(t, a.Worker.RequestRebuild(t.Context(), []string{"employees"}))
	a.Exec(`UPDATE employees SET search = ''; UPDATE builds SET alive_at = now() - interval '2 minutes' WHERE name = 'employees'`)

	awaitRebuilds(t, a)

	a.CompareWithReplay()
}
