package projections_test

import (
	"fmt"
	"slices"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestNamesAndNumbersSortAsInADictionary(t *testing.T) {
	a := open(t)
	family := []string{"Adler", "Ärmel", "Arndt", "de Vries", "Dürr", "Dust", "Łoś", "Olsen", "O'Neill", "Orth", "van Dam", "Zeller"}
	var people []commands.RegisterPerson
	for i, name := range slices.Backward(family) {
		people = append(people, commands.RegisterPerson{Number: fmt.Sprint("P", i+1), FamilyName: name})
	}
	registerAll(t, a, append(people, commands.RegisterPerson{Number: "P100", GivenName: "Madu"})...)

	wantList(t, "by name", names(employees(t, a, projections.DirectoryQuery{})), slices.Insert(slices.Clone(family), 7, "Madu")...)
	wantList(t, "by number", names(employees(t, a, projections.DirectoryQuery{Sort: projections.ByNumber})), append(family, "Madu")...)
}

func TestFiltersAndSorts(t *testing.T) {
	a := open(t)
	registerAll(t, a,
		commands.RegisterPerson{FamilyName: "Adler", Department: "Sales", Address: apptest.Ulm, Since: "2020-01-01"},
		commands.RegisterPerson{FamilyName: "Brandt", Department: "Legal", Address: apptest.Graz, Since: "2010-01-01", HiredOn: "2027-01-01"},
		commands.RegisterPerson{FamilyName: "Celik", Department: "Sales"},
	)
	leaver := a.Send(commands.RegisterPerson{FamilyName: "Dahl", Department: "Sales", Address: apptest.Kiel})
	a.Send(commands.EndEmployment{Target: apptest.After(leaver), On: "2026-05-14"})
	a.Send(commands.RetractRegistration{Target: apptest.After(a.Register("", "Ebert", apptest.Bonn))})

	type query = projections.DirectoryQuery
	for q, want := range map[query][]string{
		{}:                              {"Adler", "Brandt", "Celik"},
		{On: apptest.Day("2026-05-14")}: {"Adler", "Brandt", "Celik", "Dahl"},
		{Status: projections.Left}:      {"Dahl"},
		{Status: projections.All}:       {"Adler", "Brandt", "Celik", "Dahl"},
		{Department: "Sales"}:           {"Adler", "Celik"},
		{Country: "AT"}:                 {"Brandt"},
		{Department: "Sales", Country: "DE", Status: projections.All}: {"Adler", "Dahl"},
		{Department: "Sal%"}:                                      nil,
		{Department: "Sales\x00"}:                                 nil,
		{Country: "\xff"}:                                         nil,
		{Descending: true}:                                        {"Celik", "Brandt", "Adler"},
		{Sort: projections.ByDepartment}:                          {"Brandt", "Adler", "Celik"},
		{Sort: projections.ByCity}:                                {"Celik", "Brandt", "Adler"},
		{Sort: projections.BySince}:                               {"Celik", "Brandt", "Adler"},
		{Sort: projections.ByPostalCode, Status: projections.All}: {"Celik", "Dahl", "Brandt", "Adler"},
	} {
		list := employees(t, a, q)
		if wantList(t, q, names(list), want...); list.Count != len(want) {
			t.Errorf("%+v: counted %d", q, list.Count)
		}
	}

	choices, err := a.Reader.Choices(t.Context())
	apptest.Must(t, err)
	wantList(t, "choices", slices.Concat(choices.Departments, choices.PayrollGroups, choices.Countries), "Legal", "Sales", "AT", "DE")
}

func TestTheAddressListShowsAnyDay(t *testing.T) {
	a := open(t)
	saved := a.Send(commands.RegisterPerson{FamilyName: "Brandt", Address: apptest.Bonn, Since: "2020-01-01"})
	saved = a.Move(saved, apptest.Kiel, "2027-03-01")
	a.Send(commands.ChangeName{Target: apptest.After(saved), FamilyName: "Celik", On: "2027-03-02"})

	for day, want := range map[string][]string{
		"0001-01-01": nil,
		"2019-12-31": nil,
		"2020-01-01": {"Brandt Bonn 2020-01-01 2027-02-28"},
		"2027-02-28": {"Brandt Bonn 2020-01-01 2027-02-28"},
		"2027-03-01": {"Brandt Kiel 2027-03-01 0000-00-00"},
		"9999-12-31": {"Celik Kiel 2027-03-01 0000-00-00"},
	} {
		list, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: apptest.Day(day)})
		apptest.Must(t, err)
		var got []string
		for _, e := range list.Items {
			got = append(got, fmt.Sprint(e.Name.Family, " ", e.Address.City, " ", e.Since, e.Until))
		}
		wantList(t, day, got, want...)
	}
}

func TestTheOverviewShowsPlannedMovesAndRecentChanges(t *testing.T) {
	a := open(t)
	a.Move(a.Move(a.Register("", "Adler", apptest.Bonn), apptest.Kiel, "2026-05-15"), apptest.Ulm, "2026-09-01")
	a.Move(a.Register("", "Brandt", apptest.Bonn), apptest.Graz, "2026-05-16")
	a.Send(commands.RetractRegistration{Target: apptest.After(a.Move(a.Register("", "Celik", apptest.Bonn), apptest.Ulm, "2026-06-01"))})

	overview, err := a.Reader.Overview(t.Context(), today)
	apptest.Must(t, err)

	var upcoming, recent []string
	for _, e := range overview.Upcoming.Items {
		upcoming = append(upcoming, fmt.Sprint(e.Since, " ", e.Address.City))
	}
	for _, c := range overview.Recent {
		recent = append(recent, fmt.Sprint(c.Position))
	}
	wantList(t, "upcoming", upcoming, "2026-05-16 Graz", "2026-09-01 Ulm")
	wantList(t, "recent", recent, "8", "5", "4", "3", "2", "1")
}
