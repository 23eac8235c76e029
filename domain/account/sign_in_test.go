package account_test

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"domicile/domain/account"
)

func TestAMonthOfGuessingAddsTwentyEventsAndOneADay(t *testing.T) {
	const days, lockOut = 30, 15 * time.Minute
	a, start := account.New(uuid.Max), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

	for now := start; now.Before(start.AddDate(0, 0, days)); now = now.Add(lockOut) {
		a.FailSignIn(now.Add(lockOut))
	}

	if a.Version() != 20+days {
		t.Errorf("got %d events", a.Version())
	}
}

func TestFailuresAreRecordedAgainAfterASignIn(t *testing.T) {
	a := account.New(uuid.Max)
	for range 100 {
		a.FailSignIn(time.Time{})
	}
	if err := a.SignIn(account.ByPassword, time.Time{}); err != nil {
		t.Fatal(err)
	}

	a.FailSignIn(time.Time{})

	if a.Version() != 22 || a.State().Failures != 1 {
		t.Errorf("got %d events and %d failures", a.Version(), a.State().Failures)
	}
}
