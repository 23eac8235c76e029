package faults_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"domicile/internal/testing/apptest"
)

func TestNoStampIsFalseAmongWritersStalledCommitsAndAJumpingClock(t *testing.T) {
	tr := begin(t)
	tr.setClock(-10 * time.Minute)
	servers := []*apptest.App{tr.server(), tr.server()}
	ctx, stopWriting := context.WithCancel(t.Context())
	defer stopWriting()
	var busy sync.WaitGroup
	t.Cleanup(busy.Wait)
	gate := tr.gate()
	tr.keepReading()
	for i := range 6 {
		busy.Go(func() { tr.keepWriting(ctx, servers[i%2]) })
	}

	// Each step forward makes the seal due, so it is moved while a commit is in flight.
	for round := range 20 {
		before := tr.Events()
		tr.eventually("more is saved", func() bool { return tr.Events() > before+10 })
		gate.shut()
		gate.awaitCommit()
		step := 2 * round
		if round%4 == 3 {
			step -= 30
		}
		tr.setClock(-10*time.Minute + time.Duration(step)*time.Second)
		busy.Go(func() {
			if err := tr.Store.Seal(t.Context()); err != nil {
				t.Errorf("seal: %v", err)
			}
		})
		tr.look()
		gate.open()
	}
	stopWriting()
	busy.Wait()

	// Stamps that never moved would be true as well.
	log := tr.log()
	tr.eventually("the stamps cover every event", func() bool { return !tr.look().Before(log[len(log)-1].RecordedAt) })
	tr.finish()
}

// keepWriting registers people and moves each a few times. It finishes its command when ctx ends.
func (tr *trial) keepWriting(ctx context.Context, s *apptest.App) {
	for next := anyone(); ctx.Err() == nil; {
		a := tr.send(tr.t.Context(), s, next)
		if a.err != nil {
			tr.t.Errorf("a writer failed: %v", a.err)
			return
		}
		if next = move(a.Receipt); a.Version == 8 {
			next = anyone()
		}
	}
}

func TestTheChecksFindFalseStampsWithoutTheAppendLock(t *testing.T) {
	tr := begin(t)
	tr.Exec(`CREATE OR REPLACE FUNCTION take_append_lock() RETURNS void LANGUAGE plpgsql AS 'BEGIN END'`)

	tr.wantAllStampsFalse(func() {
		apptest.Must(t, tr.Store.Seal(t.Context()))
		tr.look()
	})
}

func TestTheChecksFindFalseStampsWithNowAsTheStamp(t *testing.T) {
	tr := begin(t)

	tr.wantAllStampsFalse(func() {
		now := tr.now()
		tr.look()
		for i := range tr.sightings {
			tr.sightings[i].upTo = now
		}
	})
}

// wantAllStampsFalse has look read each list and report once, while a move is being committed.
func (tr *trial) wantAllStampsFalse(look func()) {
	tr.t.Helper()
	person := tr.save(tr.App, anyone())
	tr.CatchUp()
	gate := tr.gate()
	moving := gate.stall(tr.App, move(person))
	look()
	gate.open()
	apptest.Must(tr.t, moving().err)

	if found := tr.falseStamps(tr.log()); len(found) != len(sources) {
		tr.t.Errorf("found %d false stamps, want one for each of %d sources: %q", len(found), len(sources), found)
	}
}
