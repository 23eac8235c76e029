package projections_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"domicile/commands"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func at(postcode, city string) commands.Address {
	return commands.Address{Street: "Weg 1", PostalCode: postcode, City: city, Country: "DE"}
}

// findsOn compares the pages, the export and the counts of a day's data-quality report with "name kind value>hint".
func findsOn(t *testing.T, a *apptest.App, day string, want ...string) {
	t.Helper()
	a.CatchUp()
	q := projections.DataQualityQuery{Today: apptest.Day(day), Paging: projections.Paging{Limit: 1}}
	line := func(f projections.Finding) string {
		return fmt.Sprintf("%s %s %s>%s", f.Name.Family, f.Kind, f.Value, f.Hint)
	}
	var paged, exported []string
	counts := map[projections.FaultKind]int{}
	_, err := projections.AllFindings(q).Each(t.Context(), a.Reader, func(f projections.Finding, _ projections.Freshness) error {
		exported = append(exported, line(f))
		counts[f.Kind]++
		return nil
	})
	apptest.Must(t, err)
	for more := true; more; more = q.After != "" {
		report, err := a.Reader.DataQuality(t.Context(), q)
		apptest.Must(t, err)
		for _, f := range report.Findings.Items {
			paged = append(paged, line(f))
		}
		if q.After = report.Findings.Next; !maps.Equal(counts, report.Counts) {
			t.Errorf("on %s the counts are %v, but the rows are %v", day, report.Counts, counts)
		}
	}
	if !slices.Equal(paged, want) || !slices.Equal(exported, want) {
		t.Errorf("on %s the pages have %q and the export %q, want %q", day, paged, exported, want)
	}
}

func TestFindingsAboutCitiesFollowOtherPeoplesAddresses(t *testing.T) {
	t.Parallel()
	const today, stray = "2026-06-15", "Stray city 80331 Hamburg>München"
	a := apptest.Open(t, apptest.On(today))
	a.Register("", "Stray", at("80331", "Hamburg"))
	a.Register("", "One", at("80331", "München"))
	two := a.Register("", "Two", at("D-80331", "München"))
	findsOn(t, a, today)

	three := a.Register("", "Three", at("80331", "Muenchen"))
	behind, err := a.Reader.DataQuality(t.Context(), projections.DataQualityQuery{Today: a.Today()})
	if err != nil || !behind.Freshness.Behind || len(behind.Findings.Items) > 0 {
		t.Errorf("before the worker has run: %+v, %v", behind, err)
	}
	both := []string{stray, "Three city_spelling Muenchen>München"}
	findsOn(t, a, today, both...)

	three = a.Move(three, apptest.Kiel, "2026-07-01")
	findsOn(t, a, "2026-06-30", both...)
	findsOn(t, a, "2026-07-01")
	a.Send(commands.Undo{Target: apptest.After(three), Change: three.Version})
	findsOn(t, a, "2026-07-01", both...)

	two = a.Send(commands.EndEmployment{Target: apptest.After(two), On: "2026-12-31"})
	findsOn(t, a, "2026-12-31", both...)
	findsOn(t, a, "2027-01-01", both[1])
	a.CompareWithReplay()
	findsOn(t, a, today, both...)

	a.Send(commands.ErasePerson{Target: apptest.After(two)})
	findsOn(t, a, today, both[1])
	a.CompareWithReplay()
}

func TestAPostcodeOutsideItsStateIsAFindingButOneOfSeveralVillagesIsNone(t *testing.T) {
	t.Parallel()
	a := apptest.Open(t, apptest.On("2026-06-15"))
	for village := range strings.FieldsSeq("Altdorf Altdorf Altdorf Altdorf Altdorf Bergheim Bergheim Cölln Dornau") {
		a.Register("", "Villager", at("54597", village))
	}
	a.Move(a.Register("", "Quill", apptest.Bonn), commands.Address{Street: "1 Elm St", City: "Austin", Region: "TX", PostalCode: "10001", Country: "US"}, "2027-01-01")

	findsOn(t, a, "2026-06-15", "Quill outside_region 10001>TX")
}
