package projections_test

import (
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestRebuildRefoldsWhoeverChangedWhileItWaitedForTheLock(t *testing.T) {
	a := open(t)
	saved := a.Register("Ada", "Brandt", apptest.Bonn)
	a.CatchUp()

	// With the headcount's checkpoint held, the rebuild waits with Ada folded as living in Bonn.
	holder, err := a.Pool.Begin(t.Context())
	apptest.Must(t, err)
	defer func() { _ = holder.Rollback(t.Context()) }()
	_, err = holder.Exec(t.Context(), `SELECT FROM checkpoints WHERE name = 'headcount' FOR UPDATE`)
	apptest.Must(t, err)
	rebuilt := make(chan error, 1)
	go func() {
		rebuilt <- a.Worker.Rebuild(t.Context(), []string{"headcount", "relocations"}, func(int, int) {})
	}()
	apptest.Eventually(t, "the rebuild waits", func() bool {
		return a.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) == 1
	})

	// Meanwhile she moves, and the relocations report, which comes next, gets there first.
	moved := a.Move(saved, apptest.Kiel, "2026-01-01")
	a.StartWorker()
	apptest.Eventually(t, "the relocations have the move", func() bool {
		return a.Count(`SELECT count(*) FROM checkpoints WHERE name = 'relocations' AND position = $1`, moved.Position) == 1
	})
	apptest.Must(t, holder.Rollback(t.Context()))

	apptest.Must(t, <-rebuilt)
	a.CompareWithReplay()
}

func TestAReportTakesInSavesWhileItIsRebuilt(t *testing.T) {
	a := open(t)
	steps := make([]commands.Step, 850) // more chunks than run at once
	for i := range steps {
		steps[i] = commands.Step{commands.RegisterPerson{FamilyName: "Adler"}}
	}
	_, err := a.Commands.SendAll(t.Context(), commands.Options{}, steps)
	apptest.Must(t, err)
	a.CatchUp()

	// No worker runs, as none would get the lock.
	var saved commands.Receipt
	var reached int64
	apptest.Must(t, a.Worker.Rebuild(t.Context(), []string{"moves"}, func(int, int) {
		var err error
		if saved.Position == 0 {
			saved, err = a.Commands.Send(t.Context(), commands.RegisterPerson{FamilyName: "Brandt"})
		} else {
			err = a.Pool.QueryRow(t.Context(), `SELECT position FROM checkpoints WHERE name = 'moves'`).Scan(&reached)
		}
		if err != nil {
			t.Error(err)
		}
	}))

	if reached != saved.Position {
		t.Errorf("after the last chunk the report stood at %d, and the save at %d", reached, saved.Position)
	}
}
