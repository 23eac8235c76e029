package commands_test

import (
	"slices"
	"testing"

	"domicile/commands"
	"domicile/domain"
	"domicile/internal/testing/apptest"
)

func TestARegisterWithSeveralSpellingsKeepsThemAndPrefersTheUsualOne(t *testing.T) {
	a := open(t)
	hire := func(department string) commands.Receipt {
		return a.Send(commands.RegisterPerson{FamilyName: "Quill", Department: department})
	}
	hire("Sales")
	hire("Sales")
	odd := hire("Other")
	odd = a.Send(commands.Relabel(apptest.After(odd), departmentFact, "Other", "sales")) // as an older release let it be typed

	odd = a.Send(commands.CorrectDetails{Target: apptest.After(odd), GivenName: new("Ada"), Department: new("sales")})
	hire("SALES")
	if got := a.Strings(`SELECT department FROM employees ORDER BY person_id`); !slices.Equal(got, []string{"Sales", "Sales", "sales", "Sales"}) {
		t.Errorf("the departments are %q", got)
	}
	a.Send(commands.CorrectDetails{Target: apptest.After(odd), Department: new("Sales")})
}

func TestASpellingIsCorrectedForOnePersonOnlyIfNobodyElseHasIt(t *testing.T) {
	a := open(t)
	first := a.Send(commands.RegisterPerson{FamilyName: "Quill", Department: "legal"})
	first = a.Send(commands.CorrectDetails{Target: apptest.After(first), Department: new("Legal")})
	a.Send(commands.RegisterPerson{FamilyName: "Reed", Department: "LEGAL"})

	asking := apptest.After(first)
	asking.Asks = true
	wantRefused(t, a, commands.CorrectDetails{Target: asking, Department: new("LEGAL")}, "change.nothing", "department value.same")
	wantRefused(t, a, commands.Transfer{Target: asking, Department: new("le gal"), On: "2026-01-01"}, "change.nothing", "department value.same")
}

var departmentFact = domain.PersonFacts(domain.InAssignment)[0]
