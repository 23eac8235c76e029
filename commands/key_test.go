package commands_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func wantRepeat(t *testing.T, a *apptest.App, c commands.Command, first commands.Receipt) {
	t.Helper()
	before := a.Events()
	if diff := cmp.Diff(first, a.Send(c)); diff != "" || a.Events() != before {
		t.Errorf("the repeated %s stored %d events, and its receipt differs by %q", c.Name(), a.Events()-before, diff)
	}
}

func keyedMove(after commands.Receipt, key string) commands.MovePerson {
	move := commands.MovePerson{Target: apptest.After(after), Address: apptest.Kiel, On: "2026-01-01"}
	move.Key = key
	return move
}

func TestTheSameKeyGivesTheSameReceipt(t *testing.T) {
	a := open(t)
	for _, number := range []string{"", "7"} {
		register := numbered(number)
		register.Key = "register" + number
		registered := a.Send(register)
		wantRepeat(t, a, register, registered)

		move := keyedMove(registered, "move"+number)
		moved := a.Send(move)
		wantRepeat(t, a, move, moved)

		a.Send(commands.RetractRegistration{Target: apptest.After(moved)})
		wantRepeat(t, a, register, registered)
		wantRepeat(t, a, move, moved)
	}
}

func TestARepeatIsAnsweredBeforeAnyRefusal(t *testing.T) {
	a := open(t)
	register := commands.RegisterPerson{Options: commands.Options{Key: "k"}, FamilyName: "Brandt", HiredOn: "2031-05-15"}
	first := a.Send(register)

	t.Log("a day earlier the date is too far ahead")
	wantRepeat(t, apptest.OpenAt(t, a.URL, apptest.On("2026-05-14")), register, first)

	t.Log("saves are refused for the clock")
	a.Exec(`UPDATE seal SET sealed_at = log_clock() + interval '1 day'`)
	wantRepeat(t, a, register, first)

	t.Log("saves are refused for the schema")
	a.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	wantRepeat(t, a, register, first)
}

func TestADoubleClickRecordsOnce(t *testing.T) {
	a := open(t)
	register := numbered("")
	register.Key = "register"
	for _, c := range []commands.Command{register, keyedMove(a.Register("Ada", "Brandt", apptest.Bonn), "move")} {
		before := a.Events()
		receipts, errs := make([]commands.Receipt, 10), make([]error, 10)
		var clicks sync.WaitGroup
		for i := range receipts {
			clicks.Go(func() { receipts[i], errs[i] = a.Commands.Send(t.Context(), c) })
		}
		clicks.Wait()

		apptest.Must(t, errors.Join(errs...))
		for _, receipt := range receipts {
			wantRepeat(t, a, c, receipt)
		}
		if added := a.Events() - before; added != 1 {
			t.Errorf("%s stored %d events", c.Name(), added)
		}
	}
}

func TestTheSameKeyWithOtherContentIsNotAnsweredAsSaved(t *testing.T) {
	a := open(t)
	move := keyedMove(a.Register("Ada", "Brandt", apptest.Bonn), "k")
	other := a.Register("Bo", "Celik", apptest.Bonn)
	first := a.Send(move)

	for name, edit := range map[string]func(*commands.MovePerson){
		"address":          func(m *commands.MovePerson) { m.Address = apptest.Ulm },
		"reason":           func(m *commands.MovePerson) { m.Reason = "letter of 3 May" },
		"person":           func(m *commands.MovePerson) { m.Person = other.Person },
		"date, and wrong":  func(m *commands.MovePerson) { m.On = "soon" },
		"version and date": func(m *commands.MovePerson) { m.Version, m.On = 2, "2025-01-01" },
	} {
		edited := move
		edit(&edited)
		err := failure(t, a, edited)
		if reused, ok := errors.AsType[*commands.KeyReusedError](err); !ok || !cmp.Equal(reused.First, first) {
			t.Errorf("another %s: got %v", name, err)
		}
	}
}

func TestTheSameKeyWithAnotherReasonForAllStepsIsNotAnsweredAsSaved(t *testing.T) {
	a := open(t)
	steps := []commands.Step{{numbered("7")}}
	_, err := a.Commands.SendAll(t.Context(), commands.Options{Key: "k", Reason: "May"}, steps)
	apptest.Must(t, err)

	_, err = a.Commands.SendAll(t.Context(), commands.Options{Key: "k", Reason: "June"}, steps)

	if _, ok := errors.AsType[*commands.KeyReusedError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestARefusalDoesNotUseUpItsKey(t *testing.T) {
	a := open(t)
	a.Send(numbered("7"))
	register := numbered("7")
	register.Key = "k"
	wantRefused(t, a, register, taken)

	register.Number = "8"
	if got := a.Send(register).Position; got != 2 {
		t.Errorf("saved at position %d", got)
	}
}
