package faults_test

import (
	"testing"
	"time"

	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
)

const year = 365 * 24 * time.Hour

// stampAt sets the clock, seals, and returns the stamp that every page then has at least.
func (tr *trial) stampAt(offset time.Duration) time.Time {
	tr.t.Helper()
	tr.setClock(offset)
	apptest.Must(tr.t, tr.Store.Seal(tr.t.Context()))
	tr.CatchUp()
	return tr.look()
}

func (tr *trial) wantInOrder(instants ...time.Time) {
	tr.t.Helper()
	for i := 1; i < len(instants); i++ {
		if instants[i].Before(instants[i-1]) {
			tr.t.Errorf("instant %d is before the previous one in %v", i, instants)
		}
	}
}

func TestNothingGoesBackWithTheClock(t *testing.T) {
	tr := begin(t)
	tr.keepReading()
	person := tr.save(tr.App, anyone())
	before := tr.stampAt(0)

	after := tr.stampAt(-30 * time.Minute)
	moved := tr.save(tr.App, move(person))

	tr.wantInOrder(person.RecordedAt, before, after, moved.RecordedAt, tr.stampAt(-30*time.Minute), tr.stampAt(0))
	tr.finish()
}

func TestSavesAreRefusedAfterTheClockWasAYearAhead(t *testing.T) {
	// refused sets the clock right, and returns the stamp from before.
	refused := func(tr *trial) time.Time {
		ahead := tr.stampAt(year)
		tr.wantInOrder(tr.now().Add(year/2), ahead, tr.stampAt(0))
		tr.wantError(tr.send(tr.t.Context(), tr.App, anyone()).err, eventstore.ErrClockBehind)
		return ahead
	}

	t.Run("until the seal is lowered, which dates them rightly", func(t *testing.T) {
		tr := begin(t)
		person := tr.save(tr.App, anyone())
		refused(tr)

		apptest.Must(t, tr.Store.LowerSeal(t.Context()))
		tr.sightings = nil // the admin has given up the stamps shown so far

		tr.wantInOrder(tr.look(), tr.save(tr.App, move(person)).RecordedAt, tr.now())
		tr.finish()
	})

	t.Run("until the seal is accepted, which keeps every stamp true", func(t *testing.T) {
		tr := begin(t)
		person := tr.save(tr.App, anyone())
		ahead := refused(tr)

		apptest.Must(t, tr.Store.AcceptSeal(t.Context()))

		person = tr.save(tr.App, move(person))
		tr.wantInOrder(ahead, person.RecordedAt, tr.stampAt(0), tr.save(tr.App, move(person)).RecordedAt)
		tr.finish()
	})

	t.Run("and lowering the seal cannot take back a save of that time", func(t *testing.T) {
		tr := begin(t)
		tr.setClock(year)
		person := tr.save(tr.App, anyone())
		refused(tr)

		apptest.Must(t, tr.Store.LowerSeal(t.Context()))
		tr.sightings = nil
		tr.wantError(tr.send(t.Context(), tr.App, move(person)).err, eventstore.ErrClockBehind)

		apptest.Must(t, tr.Store.AcceptSeal(t.Context()))
		tr.save(tr.App, move(person))
		tr.finish()
	})
}
