package web_test

import (
	"slices"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
)

func awaitLaterStamp(tab *browser.Tab) {
	const stamp = "[data-freshness]"
	first := tab.Texts(stamp)
	tab.Await("the stamp moves on", stamp, func(now []string) bool { return len(now) == 1 && !slices.Equal(now, first) })
}

func TestBrowserListMovesItsStampOnAndOffersNewerRows(t *testing.T) {
	s := serve(t)
	s.Register("Ada", "Quill", apptest.Bonn)
	tab := s.tab()
	tab.Open("/people")

	awaitLaterStamp(tab)
	tab.ExpectExactly(".freshness a")

	s.Register("Ben", "Ostrow", apptest.Ulm)
	const offer = "There are newer changes in the register: refresh"
	tab.Expect(offer)
	equal(t, "the rows under the pointer", []string{"Quill, Ada"}, tab.Texts("tbody th"))
	tab.Follow(offer)
	tab.ExpectExactly("tbody th", "Ostrow, Ben", "Quill, Ada")
}

func TestBrowserReportThatIsBehindRefreshesByItself(t *testing.T) {
	s := serve(t)
	ada := s.Register("Ada", "Quill", apptest.Bonn)
	tab := s.tab()
	s.CatchUp()
	tab.Open("/reports/moves")
	awaitLaterStamp(tab)

	s.Move(ada, apptest.Kiel, "2025-03-01")
	tab.Expect("Later changes are still being added.", "0 moves")

	s.StartWorker()
	tab.ExpectExactly(".figures strong", "1 move", "0 corrections")
	tab.ExpectExactly(".freshness strong")
}
