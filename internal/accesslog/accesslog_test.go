package accesslog_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/accesslog"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/testdb"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func waitingForALock(t *testing.T, a *apptest.App, want int) {
	t.Helper()
	apptest.Eventually(t, "it waits for the other", func() bool {
		return a.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) == want
	})
}

func TestAnEntryThatRacesWithAnErasureGoesWithIt(t *testing.T) {
	t.Parallel()
	a, ctx := apptest.Open(t, apptest.LockTimeout(apptest.Patience)), t.Context()
	ada, ben, kept := a.Register("Ada", "Quill", apptest.Bonn), a.Register("Ben", "Ostrow", apptest.Ulm), a.Register("Cy", "Moss", apptest.Kiel).Person
	var running sync.WaitGroup
	inBackground := func(do func() error) {
		running.Go(func() {
			if err := do(); err != nil {
				t.Error(err)
			}
		})
	}
	erase := func(who commands.Receipt) {
		inBackground(func() error {
			_, err := a.Commands.Send(ctx, commands.ErasePerson{Target: apptest.After(who)})
			return err
		})
	}

	// The entry is written first, and commits while the erasure is under way.
	slow, err := a.Pool.Begin(ctx)
	apptest.Must(t, err)
	defer func() { _ = slow.Rollback(ctx) }() // or a failure would never let go of its connection
	apptest.Must(t, accesslog.Note(ctx, slow, uuid.Nil, accesslog.Opened, ada.Person, kept, kept))
	erase(ada)
	waitingForALock(t, a, 1)
	apptest.Must(t, slow.Commit(ctx))
	running.Wait()

	// The erasure has deleted, and is held up before its commit.
	a.Exec(`CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_advisory_xact_lock(7); RETURN NULL; END $$`)
	a.Exec(`CREATE TRIGGER hold AFTER DELETE ON access_log EXECUTE FUNCTION hold()`)
	slow, err = a.Pool.Begin(ctx)
	apptest.Must(t, err)
	_, err = slow.Exec(ctx, `SELECT pg_advisory_xact_lock(7)`)
	apptest.Must(t, err)
	erase(ben)
	waitingForALock(t, a, 1)
	inBackground(func() error { return accesslog.Note(ctx, a.Pool, uuid.Nil, accesslog.Protected, ben.Person, kept) })
	waitingForALock(t, a, 2)
	apptest.Must(t, slow.Rollback(ctx))
	running.Wait()

	if got := a.Strings(`SELECT person_id::text FROM access_log`); !slices.Equal(got, []string{kept.String(), kept.String()}) {
		t.Errorf("the entries are about %q, want two about %s", got, kept)
	}
}

func TestTheSweepForgetsWhatIsOlderThanThePeriod(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	log := accesslog.In(a.Pool)
	a.Exec(`
		INSERT INTO access_log (at, person_id, what, position)
		SELECT now() - age, gen_random_uuid(), 'opened', 0
		FROM (VALUES (interval '13 months', 10001), ('11 months', 2), ('20 days', 1)) AS old (age, entries), generate_series(1, entries)`)
	sweep := func(want int) {
		t.Helper()
		apptest.Must(t, log.Sweep(t.Context()))
		if got := a.Count(`SELECT count(*) FROM access_log`); got != want {
			t.Errorf("%d entries are left, want %d", got, want)
		}
	}
	for _, typed := range []string{"", "0", "121", "a year"} {
		if _, err := log.SetMonths(t.Context(), a.Log, uuid.Nil, typed); err == nil {
			t.Errorf("%q is taken as a period", typed)
		}
	}
	sweep(3)
	_, err := log.SetMonths(t.Context(), a.Log, uuid.Nil, " 1 ")
	apptest.Must(t, err)
	sweep(1)
}

func TestABackupHoldsWhoLooked(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t)
	ada := a.Register("Ada", "Quill", apptest.Bonn).Person
	apptest.Must(t, accesslog.Note(t.Context(), a.Pool, uuid.Nil, accesslog.Opened, ada))

	target := testdb.New(t)
	apptest.Must(t, apptest.Restore(t, apptest.Backup(t, a.URL), apptest.Database(target)))
	restored := apptest.OpenAt(t, target)
	apptest.Must(t, accesslog.Note(t.Context(), restored.Pool, uuid.Nil, accesslog.Opened, ada))
	if got := restored.Count(`SELECT count(*) FROM access_log`); got != 2 {
		t.Errorf("the restored register has %d entries, want 2", got)
	}
}
