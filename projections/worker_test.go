package projections_test

import (
	"errors"
	"testing"
	"time"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/eventstore"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func headcount(t *testing.T, a *apptest.App) projections.HeadcountReport {
	t.Helper()
	report, err := a.Reader.Headcount(t.Context(), projections.HeadcountQuery{On: today})
	apptest.Must(t, err)
	return report
}

func TestANewerEventStopsOnlyItsStreamAndTheReportsRightBeforeIt(t *testing.T) {
	t.Parallel()
	for name, event := range map[string]struct {
		kind   string
		schema int
	}{"type": {"PersonKnighted", 1}, "schema": {"PersonMoved", 99}} {
		t.Run(name, func(t *testing.T) {
			a, ctx := open(t), t.Context()
			ada := a.Register("Ada", "Brandt", apptest.Bonn)
			bo := a.Register("Bo", "Celik", apptest.Bonn)
			a.Exec(`
				INSERT INTO events (position, stream_kind, stream_id, version, type, schema, data, recorded_at, recorded_on, command_id)
				VALUES (3, 'person', $1, 2, $2, $3, '{}', $4, '2026-05-15', $1)`, ada.Person, event.kind, event.schema, bo.RecordedAt.Add(time.Second))

			a.Move(bo, apptest.Kiel, "2026-01-01")
			wantList(t, "the list", names(employees(t, a, projections.DirectoryQuery{})), "Ada Brandt", "Bo Celik")
			if overview, err := a.Reader.Overview(ctx, today); err != nil || len(overview.Recent) != 2 {
				t.Errorf("the start page has %d changes, error %v", len(overview.Recent), err)
			}

			_, _, readErr := a.Reader.History(ctx, ada.Person)
			_, sendErr := a.Commands.Send(ctx, commands.RetractRegistration{Target: commands.Target{Person: ada.Person, Version: 2}})
			for what, err := range map[string]error{"reading": readErr, "saving": sendErr, "the worker": a.Worker.CatchUp(ctx)} {
				if !errors.Is(err, eventstore.ErrNewerEvent) {
					t.Errorf("%s: got %v", what, err)
				}
			}

			report := headcount(t, a)
			fresh := report.Freshness
			if !fresh.Stopped || !fresh.Behind || fresh.Position != 2 || !fresh.UpTo.Equal(bo.RecordedAt.Add(time.Second-time.Microsecond)) {
				t.Errorf("the report says %+v", fresh)
			}
			if cities := report.Cities.Items; len(cities) != 1 || cities[0].City != "Bonn" || cities[0].People != 2 {
				t.Errorf("the report shows %+v", cities)
			}
		})
	}
}

func TestAFailingReportStopsAloneAndResumesOnceMended(t *testing.T) {
	a := open(t)
	a.Exec(`ALTER TABLE headcount ADD CONSTRAINT broken CHECK (city <> 'Kiel')`)
	var last commands.Receipt
	for _, address := range []commands.Address{apptest.Bonn, apptest.Bonn, apptest.Bonn, apptest.Kiel, apptest.Bonn} {
		last = a.Register("Ada", "Brandt", address)
	}
	a.StartWorker()

	apptest.Eventually(t, "the headcount has stopped", func() bool { return headcount(t, a).Freshness.Stopped })
	apptest.Eventually(t, "the moves report has gone on", func() bool {
		report, err := a.Reader.Moves(t.Context(), projections.MovesQuery{Period: domain.Always()})
		return err == nil && !report.Freshness.Behind && !report.Freshness.Stopped
	})
	reached, err := a.Reader.Reached(t.Context(), 4)
	if at := headcount(t, a).Freshness.Position; at != 3 || reached || err != nil {
		t.Errorf("stopped at %d; reached 4: %v, error %v", at, reached, err)
	}

	a.Exec(`ALTER TABLE headcount DROP CONSTRAINT broken`)
	if !a.Reader.Await(t.Context(), last.Position, apptest.Patience) || headcount(t, a).Freshness.Stopped {
		t.Error("the report did not resume")
	}
	a.CompareWithReplay()
}
