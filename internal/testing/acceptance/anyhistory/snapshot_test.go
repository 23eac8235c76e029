package anyhistory_test

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/google/uuid"
	"pgregory.net/rapid"

	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestASnapshotAtAnyVersionLeadsToTheSamePerson(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		replayed, thawed := domain.NewPerson(uuid.Max), domain.NewPerson(uuid.Max)
		for i, e := range anyEvents().Draw(t, "events") {
			c := domain.Change{Version: i + 1, Event: e, RecordedOn: apptest.Day("2026-03-01")}
			replayed.Replay(c)
			thawed.Replay(c)
			snapshot, err := thawed.Snapshot()
			if err == nil {
				thawed, err = domain.PersonFromSnapshot(uuid.Max, c.Version, snapshot)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(replayed, thawed, cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("(-replayed +by way of snapshots):\n%s", diff)
		}
	})
}
