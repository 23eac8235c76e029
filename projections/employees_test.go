package projections_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestTheDaysBeforeAFirstHireShareItsRowAndAreNoEmployment(t *testing.T) {
	a := open(t)
	hire := func(name string) commands.Target {
		return apptest.After(a.Send(commands.RegisterPerson{FamilyName: name, Department: "Sales", HiredOn: "2025-03-01"}))
	}
	hire("Adler")
	a.Send(commands.Transfer{Target: hire("Brandt"), Department: new("Law"), On: "2025-04-01"})
	left := a.Send(commands.EndEmployment{Target: hire("Celik"), On: "2025-03-31"})
	a.Send(commands.ResumeEmployment{Target: apptest.After(left), On: "2025-05-01"})

	rows := a.Strings(`SELECT concat_ws(' ', family_name, first_day, hired_on) FROM employees ORDER BY family_name, first_day`)
	if diff := cmp.Diff([]string{
		"Adler 0001-01-01 2025-03-01",
		"Brandt 0001-01-01 2025-03-01", "Brandt 2025-04-01 2025-03-01",
		"Celik 0001-01-01 2025-03-01", "Celik 2025-04-01 2025-03-01", "Celik 2025-05-01 2025-05-01",
	}, rows); diff != "" {
		t.Errorf("the rows differ (-want +got):\n%s", diff)
	}

	all, stayers := []string{"Adler", "Brandt", "Celik"}, []string{"Adler", "Brandt"}
	a.CatchUp()
	for day, want := range map[string][]string{
		"2025-02-28": nil, "2025-03-01": all, "2025-03-31": all, "2025-04-01": stayers, "2025-04-30": stayers, "2025-05-01": all,
	} {
		var employed []string
		for _, e := range employees(t, a, projections.DirectoryQuery{On: apptest.Day(day), Status: projections.Employed}).Items {
			employed = append(employed, e.Name.Family)
		}
		counted, err := a.Reader.Headcount(t.Context(), projections.HeadcountQuery{On: apptest.Day(day)})
		apptest.Must(t, err)
		if !slices.Equal(employed, want) || counted.WithoutAddress != len(want) {
			t.Errorf("on %s the list has %q and the headcount %d, want %q", day, employed, counted.WithoutAddress, want)
		}
	}
}
