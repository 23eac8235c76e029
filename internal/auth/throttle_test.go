package auth_test

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"

	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func open(t *testing.T) *apptest.App {
	t.Helper()
	t.Parallel()
	return apptest.Open(t)
}

func TestPausesGrowUpToALockOutAndAreForgottenAfterADay(t *testing.T) {
	a := open(t)
	// The trigger notes each pause as it is set, so the result does not depend on how fast the test runs.
	a.Exec(`
		CREATE TABLE pauses (n serial, seconds int);
		CREATE FUNCTION note_pause() RETURNS trigger LANGUAGE plpgsql AS
			'BEGIN INSERT INTO pauses (seconds) VALUES (floor(extract(epoch FROM NEW.next_try - now()) / 2) * 2); RETURN NULL; END';
		CREATE TRIGGER note AFTER INSERT OR UPDATE OF failures ON throttles FOR EACH ROW EXECUTE FUNCTION note_pause()`)
	var lockOuts []int
	for attempt := 1; attempt <= 12; attempt++ {
		if a.Exec(`UPDATE throttles SET next_try = now()`); attempt == 12 {
			a.Exec(`UPDATE throttles SET next_try = now() - interval '25 hours'`)
		}
		until, err := a.Vault.Attempt(t.Context(), auth.ThrottleFor("ada", uuid.Nil))
		if apptest.Must(t, err); !until.IsZero() {
			lockOuts = append(lockOuts, attempt)
		}
	}

	if got, want := a.Strings(`SELECT string_agg(seconds::text, ' ' ORDER BY n) FROM pauses`)[0], "0 0 2 4 8 16 32 64 128 900 900 0"; got != want {
		t.Errorf("the pauses are %s, want %s", got, want)
	}
	if !slices.Equal(lockOuts, []int{10, 11}) {
		t.Errorf("the attempts %v locked the name", lockOuts)
	}
}

func TestAttemptsAtOnceCannotOutrunTheCount(t *testing.T) {
	a := open(t)
	ada := auth.ThrottleFor("ada", uuid.Nil)
	a.Exec(`INSERT INTO throttles VALUES ($1, 9, now())`, []byte(ada))

	var (
		admitted atomic.Int32
		running  sync.WaitGroup
	)
	for range 20 {
		running.Go(func() {
			_, err := a.Vault.Attempt(t.Context(), ada)
			if err == nil {
				admitted.Add(1)
			} else if _, ok := errors.AsType[*auth.WaitError](err); !ok {
				t.Error(err)
			}
		})
	}
	running.Wait()

	if admitted.Load() != 1 {
		t.Errorf("%d attempts got through", admitted.Load())
	}
}
