package projections_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func knownAt(t *testing.T, a *apptest.App, at time.Time) projections.Directory {
	t.Helper()
	list, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: today, KnownAt: at})
	apptest.Must(t, err)
	return list
}

func TestThePastIsFinalOnlyOnceTheReportHasReachedIt(t *testing.T) {
	a := open(t)
	ada := a.Register("Ada", "Quill", apptest.Bonn)
	a.CatchUp()
	moved := a.Move(ada, apptest.Kiel, "2026-03-01")
	want := func(at time.Time, city string, fresh projections.Freshness) {
		t.Helper()
		list := knownAt(t, a, at)
		got := list.Freshness
		if !cmp.Equal(got, fresh, cmpopts.IgnoreUnexported(fresh, fresh.Gaps)) || list.Items[0].Address.City != city {
			t.Errorf("at %s: %s and %+v, want %s and %+v", at, list.Items[0].Address.City, got, city, fresh)
		}
	}

	want(ada.RecordedAt, "Bonn", projections.Freshness{UpTo: ada.RecordedAt, Position: ada.Position, Final: true})
	want(moved.RecordedAt, "Bonn", projections.Freshness{UpTo: moved.RecordedAt.Add(-time.Microsecond), Position: ada.Position, Behind: true})
	a.CatchUp()
	want(ada.RecordedAt, "Bonn", projections.Freshness{UpTo: ada.RecordedAt, Position: moved.Position, Final: true})
	want(moved.RecordedAt.Add(time.Hour), "Kiel", projections.Freshness{UpTo: moved.RecordedAt, Position: moved.Position})
}

func TestAnEventAddsRowsOnlyForThePeriodsThatItChanges(t *testing.T) {
	a := open(t)
	ada := a.Register("Ada", "Quill", apptest.Bonn)
	a.Move(a.Move(a.Move(ada, apptest.Kiel, "2024-01-01"), apptest.Ulm, "2025-01-01"), apptest.Graz, "2026-01-01")
	a.CatchUp()

	// Each move notes the end of one stay in its row, and begins another.
	wantList(t, "the addresses", a.Strings(`SELECT city FROM known_addresses ORDER BY first_day`), "Bonn", "Kiel", "Ulm", "Graz")
	wantList(t, "the people", a.Strings(`SELECT family_name FROM known_people`), "Quill")
}

func TestWhatIsErasedWasNeverKnown(t *testing.T) {
	a := open(t)
	ada, ben := a.Register("Ada", "Quill", apptest.Bonn), a.Register("Ben", "Ostrow", apptest.Ulm)
	moved := a.Move(ben, apptest.Kiel, "2026-03-01")
	a.CatchUp()
	a.Send(commands.ErasePerson{Target: apptest.After(ada)})
	last := a.Send(commands.RedactAddress{Target: apptest.After(moved), Residence: a.Person(ben.Person).Timeline()[1].ID.String()})
	check := func(when string) {
		t.Helper()
		for _, r := range []commands.Receipt{ada, ben, moved, last} {
			for _, e := range knownAt(t, a, r.RecordedAt).Items {
				if e.Address.City != "Ulm" {
					t.Errorf("%s, position %d still shows %+v", when, r.Position, e)
				}
			}
		}
	}

	check("before the worker has run")
	for _, run := range []func(){a.CatchUp, a.Rebuild, a.CompareWithReplay} {
		run()
		check("afterwards")
		wantList(t, "the rows", a.Strings(`SELECT family_name || city FROM known_addresses FULL JOIN known_people USING (person_id)`), "OstrowUlm")
	}
}

func TestASearchOfThePastFindsWordsThatTheListsHaveLost(t *testing.T) {
	a := open(t)
	ada := a.Send(commands.ChangeEmail{Target: apptest.After(a.Register("Ada", "Quill", apptest.Bonn)), Email: "feather@example.org"})
	ben := a.Register("Ben", "Ostrow", apptest.Ulm)
	a.CatchUp()
	changed := a.Send(commands.ChangeEmail{Target: apptest.After(ada), Email: "pen@example.org"})
	a.Send(commands.CorrectAddress{Target: apptest.After(changed), Wording: a.Person(ada.Person).Timeline()[0].Wordings[0].ID.String(), Address: apptest.Kiel})
	a.Move(ben, apptest.Graz, "2024-01-01")
	check := func(when string) {
		t.Helper()
		for words, want := range map[string][]string{"feather": {"Quill"}, "bonn": {"Quill"}, "ulm": {"Ostrow"}, "pen": nil, "kiel": nil, "graz": nil} {
			list, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: today, KnownAt: ben.RecordedAt, Search: words})
			apptest.Must(t, err)
			var got []string
			for _, e := range list.Items {
				got = append(got, e.Name.Family)
			}
			wantList(t, when+", "+words, got, want...)
		}
	}

	check("while the report is behind")
	a.CatchUp()
	check("once it has caught up")
}
