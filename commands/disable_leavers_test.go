package commands_test

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/auth"
	"domicile/internal/testing/apptest"
)

func TestALeaversAccountIsDisabledOnceAfterTheGracePeriod(t *testing.T) {
	t.Parallel()
	var now atomic.Int64
	moveTo := func(day string) { now.Store(apptest.Day(day).In(time.UTC).Add(12 * time.Hour).Unix()) }
	moveTo("2026-06-15")
	clock := apptest.Clock(func() time.Time { return time.Unix(now.Load(), 0) })
	a := apptest.Open(t, clock)
	workers := []*apptest.App{a, apptest.OpenAt(t, a.URL, clock)}
	leaver := func(name, role, leftOn string) (commands.Receipt, uuid.UUID) {
		hired := a.Send(commands.RegisterPerson{Number: name, FamilyName: name, HiredOn: "2020-01-01"})
		return a.Send(commands.EndEmployment{Target: apptest.After(hired), On: leftOn}), a.Do(commands.Invite{UserName: name, Role: role, Number: name}).ID
	}
	wantDisabled := func(day, want string) {
		t.Helper()
		moveTo(day)
		var running sync.WaitGroup
		for _, worker := range workers {
			running.Go(func() {
				if _, err := worker.Commands.DisableLeavers(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		running.Wait()
		if got := strings.Join(a.Strings(`SELECT name FROM accounts WHERE disabled ORDER BY 1`), " "); got != want {
			t.Errorf("on %s the disabled accounts are %q, want %q", day, got, want)
		}
	}

	ada, adas := leaver("ada", "employee", "2026-06-30")
	session := a.Session(adas)
	leaver("ben", "editor", "2025-01-31")
	cleo, _ := leaver("cleo", "employee", "2025-01-31")
	a.Send(commands.ResumeEmployment{Target: apptest.After(cleo), On: "2027-03-01"})
	leaver("ida", "admin", "2025-01-31")
	leaver("max", "admin", "2025-02-28")
	wantDisabled("2026-06-15", "")

	a.Do(commands.SetGracePeriod{Days: "10"})
	a.Do(commands.DisableAccount{AccountTarget: the(a.Do(commands.Invite{UserName: "zed", Role: "viewer"}).ID)})
	wantDisabled("2026-07-10", "ben ida zed")
	wantDisabled("2026-07-11", "ada ben ida zed")
	if got := countEvents(a, "GraceEnded"); got != 3 {
		t.Errorf("%d periods have ended, want 3", got)
	}

	a.Do(commands.EnableAccount{AccountTarget: the(adas)})
	wantWorks(t, a, commands.Outcome{Tokens: []auth.Token{{Kind: auth.Session, Secret: session}}}, auth.Session, false)
	wantDisabled("2026-07-12", "ben ida zed")
	a.Do(commands.SetGracePeriod{Days: "30"})
	wantDisabled("2026-09-01", "ben ida zed")

	ada = a.Send(commands.ResumeEmployment{Target: apptest.After(ada), On: "2026-09-01"})
	a.Send(commands.EndEmployment{Target: apptest.After(ada), On: "2026-09-30"})
	moveTo("2026-10-31")
	a.StartWorker()
	apptest.Eventually(t, "the worker ends the second period", func() bool { return countEvents(a, "GraceEnded") == 4 })
}
