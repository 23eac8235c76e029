package commands_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/uuid"

	"domicile/commands"
	"domicile/internal/testing/apptest"
)

func TestAllProblemsComeAtOnce(t *testing.T) {
	a := open(t)
	a.Send(numbered("7"))
	target := apptest.After(a.Register("", "Celik", apptest.Bonn))

	wantRefused(t, a, commands.RegisterPerson{
		Number: "7", Email: "nobody", HiredOn: "soon", Since: "1800-01-01", Address: commands.Address{Extra: "c/o", Country: "Atlantis"},
	}, "number number.taken", "family_name name.missing", "email email.odd?", "hired_on date.unreadable",
		"since date.too_early", "street street.missing", "city city.missing", "country country.unknown")
	wantRefused(t, a, commands.MovePerson{Target: target},
		"on date.missing", "street street.missing", "city city.missing", "country country.missing")
	wantRefused(t, a, commands.CorrectDetails{Target: target, Number: new("7"), FamilyName: new(""), Email: new("nobody")},
		"number number.taken", "family_name name.missing", "email email.odd?")
	wantRefused(t, a, commands.CorrectMoveDate{Target: target, Residence: "first"}, "residence item.unknown", "on date.missing")
}

func TestWarningsHoldASaveUntilTheyAreAccepted(t *testing.T) {
	a := open(t)
	doubtful := commands.RegisterPerson{
		FamilyName: "Brandt", Email: "brandt@example",
		Address: commands.Address{Street: "1 Elm St", PostalCode: "2134", City: "Boston", Country: "US"},
	}
	warnings := []string{"email email.odd?", "postal_code postcode.zeros?", "region region.missing?"}
	wantRefused(t, a, doubtful, warnings...)

	doubtful.AcceptWarnings = true
	nameless := doubtful
	nameless.FamilyName = ""
	wantRefused(t, a, nameless, append(warnings, "family_name name.missing")...)

	saved := a.Send(doubtful)
	// What was accepted once is not asked about again when something else is mended.
	a.Send(commands.CorrectDetails{Target: apptest.After(saved), GivenName: new("Ada"), Email: new(doubtful.Email)})
}

func TestARefusalsTextHoldsNoPersonalData(t *testing.T) {
	a := open(t)
	a.Send(numbered("secret"))
	err := failure(t, a, commands.RegisterPerson{Number: "secret", Email: "secret", HiredOn: "secret", Address: commands.Address{City: "x", Country: "secret"}})
	if strings.Contains(err.Error(), "secret") {
		t.Errorf("the error reads %q", err)
	}
}

func TestAStaleVersionIsAConflict(t *testing.T) {
	a := open(t)
	first := a.Register("Ada", "Brandt", apptest.Bonn)
	a.Move(first, apptest.Kiel, "2026-01-01")

	for _, version := range []int{0, 1, 3} {
		target := commands.Target{Person: first.Person, Version: version}
		if err := failure(t, a, commands.ChangeEmail{Target: target, Email: "ada@example.org"}); !errors.Is(err, commands.ErrConflict) {
			t.Errorf("version %d: got %v, want a conflict", version, err)
		}
	}
}

func TestAnUnknownPersonIsNotFound(t *testing.T) {
	a := open(t)
	for _, id := range []uuid.UUID{uuid.Nil, uuid.New()} {
		if err := failure(t, a, commands.RetractRegistration{Target: commands.Target{Person: id}}); !errors.Is(err, commands.ErrNotFound) {
			t.Errorf("%s: got %v", id, err)
		}
	}
}

func TestACorrectedWordingMustBelongToItsResidence(t *testing.T) {
	a := open(t)
	saved := a.Move(a.Register("Ada", "Brandt", apptest.Bonn), apptest.Kiel, "2026-01-01")
	timeline := a.Person(saved.Person).Timeline()

	wantRefused(t, a, commands.CorrectAddress{
		Target: apptest.After(saved), Residence: timeline[0].ID.String(), Wording: timeline[1].ID.String(), Address: apptest.Ulm,
	}, "item.unknown")
}
