package commands_test

import (
	"fmt"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

const taken = "number number.taken"

func TestGeneratedNumbersCountUpAndRefusalsUseNone(t *testing.T) {
	a := open(t)
	a.Send(numbered(""))
	wantRefused(t, a, commands.RegisterPerson{}, "family_name name.missing")
	_, err := a.Commands.Check(t.Context(), []commands.Step{{numbered("")}})
	apptest.Must(t, err)
	a.Send(numbered(" "))

	if got := a.Strings(`SELECT number FROM employees ORDER BY 1`); !slices.Equal(got, []string{"D-00001", "D-00002"}) {
		t.Errorf("got %q", got)
	}
}

func TestGeneratedNumbersPassImportedOnes(t *testing.T) {
	a := open(t)
	steps := []commands.Step{{numbered("")}} // ahead of the numbers that it must avoid
	for n := range 40 {
		steps = append(steps, commands.Step{numbered(fmt.Sprintf("d-%05d", 2*n+1))})
	}
	_, err := a.Commands.SendAll(t.Context(), commands.Options{}, steps)
	apptest.Must(t, err)
	_, err = a.Commands.SendAll(t.Context(), commands.Options{}, slices.Repeat([]commands.Step{{numbered("")}}, 50))
	apptest.Must(t, err)

	if got := a.Count(`SELECT count(DISTINCT lower(number)) FROM employees`); got != 91 {
		t.Errorf("91 people have %d numbers", got)
	}
}

func TestANumberHasOneHolder(t *testing.T) {
	a := open(t)
	holder := a.Send(numbered("Ab-7"))
	other := apptest.After(a.Send(numbered("007")))
	a.Send(numbered("7")) // numbers are text

	for _, c := range []commands.Command{
		numbered(" aB-7 "), commands.ChangeNumber{Target: other, Number: "aB-7"}, commands.CorrectDetails{Target: other, Number: new("aB-7")},
	} {
		if got := wantRefused(t, a, c, taken)[0]; got.Offer.Item != holder.Person || got.Value != "aB-7" {
			t.Errorf("%s: the refusal names %q and %s", c.Name(), got.Value, got.Offer.Item)
		}
	}
}

func TestAFormerNumberStaysClaimedAndACorrectedOneIsFreed(t *testing.T) {
	a := open(t)
	changed := a.Send(commands.ChangeNumber{Target: apptest.After(a.Send(numbered("7"))), Number: "8"})
	corrected := a.Send(commands.CorrectDetails{Target: apptest.After(changed), Number: new("9")})

	wantRefused(t, a, numbered("7"), taken)
	a.Send(numbered("8"))
	wantRefused(t, a, commands.Undo{Target: apptest.After(corrected), Change: corrected.Version}, taken)
	a.Send(commands.ChangeNumber{Target: apptest.After(corrected), Number: "7"})
	a.CompareWithReplay()
}

func TestRetractionFreesNumbersAndReinstatingNeedsThemBack(t *testing.T) {
	a := open(t)
	changed := a.Send(commands.ChangeNumber{Target: apptest.After(a.Send(numbered("A7"))), Number: "A8"})
	reinstate := commands.ReinstateRegistration{Target: apptest.After(a.Send(commands.RetractRegistration{Target: apptest.After(changed)}))}

	for _, number := range []string{"A7", "A8"} {
		rival := a.Send(numbered(number))
		if got := wantRefused(t, a, reinstate, taken)[0]; got.Value != number || got.Offer.Item != rival.Person {
			t.Errorf("the refusal names %q and %s", got.Value, got.Offer.Item)
		}
		a.Send(commands.RetractRegistration{Target: apptest.After(rival)})
	}

	a.Send(reinstate)
	wantRefused(t, a, numbered("A7"), taken)
	a.CompareWithReplay()
}
