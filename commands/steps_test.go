package commands_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestSendAllStoresAllOrNothing(t *testing.T) {
	a := open(t)
	a.Send(numbered("7"))
	ada := apptest.After(a.Register("Ada", "Brandt", apptest.Bonn))
	good := []commands.Step{
		{numbered("8")},
		{commands.MovePerson{Target: ada, Address: apptest.Kiel, On: "2026-01-01"}, commands.EndEmployment{On: "2026-06-30"}},
	}
	before := a.Derived()

	for name, bad := range map[string]commands.Step{
		"an error":           {commands.RegisterPerson{}},
		"a warning":          {commands.RegisterPerson{FamilyName: "Celik", Email: "celik"}},
		"a taken number":     {numbered("7")},
		"one number twice":   {numbered("8")},
		"a refusal":          {numbered("9"), commands.ResumeEmployment{On: "2026-01-01"}},
		"a stale version":    {commands.ChangeEmail{Target: commands.Target{Person: ada.Person}}},
		"an unknown person":  {commands.ChangeEmail{}},
		"a step that is not": {},
	} {
		_, err := a.Commands.SendAll(t.Context(), commands.Options{}, append(good, bad))
		if err == nil || errors.Is(err, commands.ErrUnconfirmed) || a.Events() != 2 || !cmp.Equal(before, a.Derived()) {
			t.Errorf("with %s: %d events, error %v", name, a.Events(), err)
		}
	}

	batch := uuid.New()
	receipt, err := a.Commands.SendAll(t.Context(), commands.Options{Batch: batch, Reason: " May  list "}, good)
	apptest.Must(t, err)
	if got := a.Count(`SELECT count(*) FROM events WHERE batch_id = $1 AND data->>'reason' = 'May list'`, batch); got != 3 || receipt.Position != 5 {
		t.Errorf("the batch has %d events and ends at %d", got, receipt.Position)
	}
	a.CompareWithReplay()
}

func TestSendAllWithoutStepsChangesNothing(t *testing.T) {
	a := open(t)
	_, err := a.Commands.SendAll(t.Context(), commands.Options{Key: "k"}, nil)
	wantProblems(t, refusalOf(t, err), "change.nothing")
}

func TestEachCommandOfAStepSeesWhatTheLastOneDid(t *testing.T) {
	a := open(t)
	saved, err := a.Commands.SendAll(t.Context(), commands.Options{}, []commands.Step{{
		numbered("7"),
		commands.CorrectDetails{Email: new("ada@example.org")},
		commands.ChangeNumber{Number: "8"},
		commands.MovePerson{Address: apptest.Bonn},
	}})
	apptest.Must(t, err)

	if got := a.Person(saved.Person).Numbers().All(); saved.Version != 4 || !slices.Equal(got, []string{"8", "7"}) {
		t.Errorf("version %d has the numbers %q", saved.Version, got)
	}
}

func TestCorrectingDetailsBesideANewNumberKeepsTheFormerOne(t *testing.T) {
	a := open(t)
	saved, err := a.Commands.SendAll(t.Context(), commands.Options{}, []commands.Step{{
		commands.CorrectDetails{Target: apptest.After(a.Send(numbered("7"))), GivenName: new("Ada")},
		commands.ChangeNumber{Number: "8"},
	}})
	apptest.Must(t, err)

	if got := a.Person(saved.Person).Numbers().All(); !slices.Equal(got, []string{"8", "7"}) {
		t.Errorf("got the numbers %q", got)
	}
}

func TestTwoStepsMayBeAboutOnePerson(t *testing.T) {
	a := open(t)
	ada := apptest.After(a.Register("Ada", "Brandt", apptest.Bonn))

	saved, err := a.Commands.SendAll(t.Context(), commands.Options{}, []commands.Step{
		{commands.MovePerson{Target: ada, Address: apptest.Kiel, On: "2026-01-01"}},
		{commands.MovePerson{Target: ada, Address: apptest.Ulm, On: "2026-02-01"}},
	})

	apptest.Must(t, err)
	if got := len(a.Person(ada.Person).Timeline()); got != 3 || saved.Version != 3 {
		t.Errorf("version %d has %d residences", saved.Version, got)
	}
}

func TestCheckFindsWhatSendAllWouldAndStoresNothing(t *testing.T) {
	a := open(t)
	retracted := apptest.After(a.Send(commands.RetractRegistration{Target: apptest.After(a.Send(numbered("7")))}))
	a.Send(numbered("7"))
	ada := apptest.After(a.Register("Ada", "Brandt", apptest.Bonn))
	before := a.Derived()

	cases := []struct {
		command commands.Command
		want    []string
	}{
		{numbered(""), nil},
		{numbered(""), nil},
		{numbered("a8"), nil},
		{numbered("A8"), []string{taken}},
		{numbered("7"), []string{taken}},
		{commands.ReinstateRegistration{Target: retracted}, []string{taken}},
		{commands.RegisterPerson{Email: "celik"}, []string{"family_name name.missing", "email email.odd?"}},
		{commands.MovePerson{Target: ada, Address: apptest.Bonn, On: "2026-01-01"}, []string{"street move.same_address"}},
	}
	var steps []commands.Step
	for _, c := range cases {
		steps = append(steps, commands.Step{c.command})
	}
	problems, err := a.Commands.Check(t.Context(), steps)
	apptest.Must(t, err)

	for i, c := range cases {
		wantProblems(t, problems[i], c.want...)
	}
	if a.Events() != 4 || a.Count(`SELECT count(*) FROM receipts`) != 4 || !cmp.Equal(before, a.Derived()) {
		t.Error("the check stored something")
	}
}

func TestANumberUsedTwiceInOneSendOffersNoUnsavedPerson(t *testing.T) {
	a := open(t)
	_, err := a.Commands.SendAll(t.Context(), commands.Options{}, []commands.Step{{numbered("7")}, {numbered("7")}})
	if got := refusalOf(t, err)[0]; got.Code != "number.taken" || got.Offer.Item != uuid.Nil {
		t.Errorf("got %+v", got)
	}
}
