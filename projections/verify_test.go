package projections_test

import (
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

// snapshotted has a person with twelve events and a snapshot, and then another with one event.
func snapshotted(t *testing.T) (*apptest.App, commands.Receipt) {
	t.Helper()
	a := open(t)
	saved := a.Register("Ada", "Brandt", apptest.Bonn)
	for i := range 11 {
		saved = a.Move(saved, []commands.Address{apptest.Kiel, apptest.Ulm}[i%2], today.AddDays(i-100).String())
	}
	a.Register("Bo", "Celik", apptest.Graz)
	a.CatchUp()
	return a, saved
}

func TestVerifyNamesDamageToTheLogAndTheSnapshots(t *testing.T) {
	t.Parallel()
	for damage, want := range map[string]string{
		`DELETE FROM events WHERE position = 5`:                                        "log: there is a gap between positions 4 and 6",
		`DELETE FROM events WHERE position = 1`:                                        "has a gap between versions 0 and 2",
		`DELETE FROM events WHERE position = 13`:                                       "log: a receipt names position 13",
		`UPDATE events SET recorded_at = 'epoch' WHERE position = 7`:                   "log: position 7 is recorded no later",
		`UPDATE events SET position = 14 WHERE position = 11`:                          "version 12 at position 12, before its predecessor",
		`UPDATE events SET data = '{"on": "Brandt"}' WHERE position = 3`:               "damaged (PersonMoved, at position 3)",
		`UPDATE events SET data = data || '{"on": "2001-01-01"}' WHERE position = 3`:   "has wrong rows",
		`UPDATE checkpoints SET position = 99 WHERE name = 'moves'`:                    "moves: its checkpoint 99 is past the end",
		`UPDATE checkpoints SET position = 3 WHERE name = 'moves'`:                     "has too many rows",
		`UPDATE snapshots SET state = '{}'`:                                            "snapshots: that of person",
		`UPDATE snapshots SET checksum = checksum + 1`:                                 "snapshots: that of person",
		`UPDATE snapshots SET position = 4`:                                            "snapshots: that of person",
		`UPDATE snapshots SET stream_id = gen_random_uuid()`:                           "is not in the log, but has rows",
		`UPDATE events SET data = data || '{"family_name": "Ash"}' WHERE position = 1`: "snapshots: that of person",
	} {
		t.Run(want, func(t *testing.T) {
			a, _ := snapshotted(t)
			a.Exec(`ALTER TABLE events DISABLE TRIGGER USER; ` + damage)

			found := a.Discrepancies()

			if !slices.ContainsFunc(found, func(f string) bool { return strings.Contains(f, want) }) || strings.Contains(strings.Join(found, ""), "Brandt") {
				t.Errorf("after %s, verify finds %q", damage, found)
			}
		})
	}
}

func TestVerifyComparesAReportThatIsBehindAtItsOwnCheckpoint(t *testing.T) {
	a, ada := snapshotted(t)
	ada = a.Move(ada, apptest.Graz, "2026-05-01")
	a.Register("Cy", "Dorn", apptest.Ulm)
	behind := a.Discrepancies()
	a.Send(commands.ErasePerson{Target: apptest.After(ada)})

	if found := slices.Concat(behind, a.Discrepancies()); len(found) > 0 {
		t.Errorf("verify finds %q", found)
	}
}
