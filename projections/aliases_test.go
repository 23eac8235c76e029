package projections_test

import (
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

// muchRenamed is Ada Moss today. She was entered as Kwill, which was corrected to Quill, and will be Zander.
func muchRenamed(a *apptest.App) (entered, last commands.Receipt) {
	a.Send(commands.RegisterPerson{Number: "2", GivenName: "Ben", FamilyName: "Mueller", Email: "bm@stein-bau.example", Address: apptest.Kiel})
	entered = a.Send(commands.RegisterPerson{Number: "4711", GivenName: "Ada", FamilyName: "Kwill", Email: "payroll.two@stein-bau.example", Address: apptest.Bonn})
	last = a.Send(commands.CorrectDetails{Target: apptest.After(entered), FamilyName: new("Quill")})
	last = a.Send(commands.ChangeName{Target: apptest.After(last), GivenName: "Ada", FamilyName: "Moss", On: "2025-01-01"})
	last = a.Send(commands.ChangeName{Target: apptest.After(last), GivenName: "Ada", FamilyName: "Zander", On: "2027-01-01"})
	return entered, last
}

func hit(name, foundBy string) string { return strings.TrimSuffix(name+" by "+foundBy, " by ") }

// searches has every list that finds people. Each gives its rows once, with what they were found by.
func searches(t *testing.T, a *apptest.App) map[string]func(typed string) []string {
	directory := func(q projections.DirectoryQuery) func(string) []string {
		return func(typed string) (found []string) {
			q.On, q.Search = today, typed
			list, err := a.Reader.Addresses(t.Context(), q)
			apptest.Must(t, err)
			for _, e := range list.Items {
				found = append(found, hit(e.Name.Family, e.FoundBy))
			}
			exported := 0
			_, err = projections.AllAddresses(q).Each(t.Context(), a.Reader, func(projections.Entry, projections.Freshness) error { exported++; return nil })
			if err != nil || exported != len(found) {
				t.Errorf("%q: the export has %d rows, and the page %d: %v", typed, exported, len(found), err)
			}
			return found
		}
	}
	a.CatchUp()
	return map[string]func(string) []string{
		"addresses": directory(projections.DirectoryQuery{}),
		"the past":  directory(projections.DirectoryQuery{KnownAt: employees(t, a, projections.DirectoryQuery{}).Freshness.UpTo}),
		"changes": func(typed string) (found []string) {
			list, err := a.Reader.Changes(t.Context(), projections.ChangesQuery{Search: typed, Today: today})
			apptest.Must(t, err)
			for _, c := range list.Items {
				found = append(found, hit(c.Subject().DetailsOn(today).Name.Family, c.FoundBy))
			}
			return slices.Compact(found)
		},
		"accounts": func(typed string) (found []string) {
			list, err := a.Reader.Accounts(t.Context(), projections.AccountsQuery{Today: today, Search: typed})
			apptest.Must(t, err)
			for _, own := range list.Items {
				found = append(found, hit(own.PersonName.Family, own.FoundBy))
			}
			return found
		},
	}
}

func TestEverySearchFindsPeopleByOtherNamesAndByEmail(t *testing.T) {
	a := open(t)
	_, ada := muchRenamed(a)
	do(t, a, commands.Invite{UserName: "user-a", Role: string(account.Employee), Number: "4711"})
	do(t, a, commands.Invite{UserName: "user-b", Role: string(account.Employee), Number: "2"})

	for list, find := range searches(t, a) {
		for typed, want := range map[string][]string{
			"moss":                                {"Moss"},
			"quill":                               {"Moss by Ada Quill"},
			"zander ada":                          {"Moss by Ada Zander"},
			"4711 kwill":                          {"Moss by Ada Kwill"},
			"kwill ben":                           nil,
			"muller":                              {"Mueller"},
			"payroll.two":                         {"Moss by payroll.two@stein-bau.example"},
			"Ada <Payroll.Two@stein-bau.example>": {"Moss by payroll.two@stein-bau.example"},
			"bm@ste":                              {"Mueller by bm@stein-bau.example"},
			"bm@other.example":                    nil,
			"stein":                               nil, // everyone's domain
		} {
			wantList(t, list+": "+typed, find(typed), want...)
		}
	}

	a.Send(commands.ErasePerson{Target: apptest.After(ada)})
	wantList(t, "aliases after the erasure", a.Strings(`SELECT name FROM aliases`))
	a.CompareWithReplay()
}

func TestThePastKnowsNoNameThatWasEnteredLater(t *testing.T) {
	a := open(t)
	entered, last := muchRenamed(a)
	a.Send(commands.RetractRegistration{Target: apptest.After(a.Send(commands.ChangeNumber{Target: apptest.After(last), Number: "815"}))})
	a.CatchUp()

	for typed, want := range map[string][]string{"kwill": {"Ada Kwill"}, "quill": nil, "zander": nil, "815": nil} {
		list, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: today, KnownAt: entered.RecordedAt, Search: typed})
		apptest.Must(t, err)
		wantList(t, typed, names(list), want...)
	}
}

func TestChangesFindsThoseWhoseRegistrationWasRetracted(t *testing.T) {
	a := open(t)
	_, ada := muchRenamed(a)
	a.Send(commands.RetractRegistration{Target: apptest.After(ada)})
	a.Send(commands.RetractRegistration{Target: apptest.After(a.Register("Cem", "Ostrow", apptest.Ulm))})
	find := searches(t, a)

	for typed, want := range map[string]string{
		"ostrow": "Ostrow", "moss 4711": "Moss", "kwill": "Moss by Ada Kwill", "payroll.two@stein-bau.example": "Moss by payroll.two@stein-bau.example",
	} {
		wantList(t, typed, find["changes"](typed), want)
		wantList(t, typed, find["addresses"](typed))
	}
	a.CompareWithReplay()
}

func TestAnOlderRegisterGetsItsAliasesByItself(t *testing.T) {
	old := open(t)
	muchRenamed(old)
	old.Exec(`DELETE FROM aliases; DELETE FROM builds WHERE name = 'aliases'; UPDATE builds SET version = 0; UPDATE employees SET search = ''`)

	upgraded := apptest.OpenAt(t, old.URL)
	awaitRebuilds(t, upgraded)

	wantList(t, "kwill", names(employees(t, upgraded, projections.DirectoryQuery{Search: "kwill payroll"})), "Ada Moss")
	wantList(t, "muller", names(employees(t, upgraded, projections.DirectoryQuery{Search: "muller"})), "Ben Mueller")
}
