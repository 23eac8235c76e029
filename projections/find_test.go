package projections_test

import (
	"slices"
	"testing"

	"domicile/domain"
	"domicile/internal/testing/apptest"
	"domicile/projections"
)

func TestASearchGivesTheSamePagesHoweverItFindsThem(t *testing.T) {
	a := open(t)
	crowd(t, a)
	past, err := a.Reader.Addresses(t.Context(), projections.DirectoryQuery{On: today})
	apptest.Must(t, err)
	for _, q := range []projections.DirectoryQuery{
		{Search: "muller"},
		{Search: "weg 2"},
		{Search: "1 weg", Sort: projections.ByPostalCode},
		{Search: "weg ems", Descending: true},
		{Narrowing: &projections.Narrowing{Facts: []projections.FactFilter{{Fact: domain.PersonFacts(domain.InName)[1], Value: "MÜLLER"}}}},
		{Search: "weg", Narrowing: &projections.Narrowing{Facts: []projections.FactFilter{{Fact: domain.PersonFacts(domain.Alone)[1], Value: "Odd"}}}},
		{Search: "weg ada", Sort: projections.ByNumber},
		{Search: "weg m", Sort: projections.ByCity},
		{Search: "weg muller", KnownAt: past.Freshness.UpTo},
	} {
		q.On = today
		var want []projections.Entry
		_, err := projections.AllAddresses(q).Each(t.Context(), a.Reader, func(e projections.Entry, _ projections.Freshness) error {
			want = append(want, e)
			return nil
		})
		apptest.Must(t, err)
		for _, effort := range [][2]int{{1, 1}, {2, 5}, {6, 1}, {4, 100}} {
			a.Reader.SetEffort(effort[0], effort[1])
			checkPaging(t, q, func(paging projections.Paging) (projections.Page[projections.Entry], error) {
				q.Paging = paging
				list, err := a.Reader.Addresses(t.Context(), q)
				if list.CountCut && list.Count >= len(want) || !list.CountCut && list.Count != len(want) {
					t.Errorf("%+v with effort %v: counted %d of %d, cut: %t", q, effort, list.Count, len(want), list.CountCut)
				}
				if paging.Limit > len(want) && !slices.Equal(list.Items, want) {
					t.Errorf("%+v with effort %v: found %v, want %v", q, effort, list.Items, want)
				}
				return list.Page, err
			})
		}
	}
}
