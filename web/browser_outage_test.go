package web_test

import (
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
)

// stallSaves holds each save inside its transaction. await returns once one is held.
func (s *site) stallSaves() (await func()) {
	s.t.Helper()
	s.Exec(`
		CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(60); RETURN NULL; END $$;
		CREATE SEQUENCE attempts;
		CREATE TRIGGER stall AFTER INSERT ON receipts FOR EACH STATEMENT WHEN (nextval('attempts') = 1) EXECUTE FUNCTION stall()`)
	return func() {
		apptest.Eventually(s.t, "a save is in its transaction", func() bool {
			return s.Count(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`) > 0
		})
	}
}

func TestBrowserSaveThatLosesTheDatabaseHalfwayIsRecordedOnceEvenAfterAReload(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.tab()
	s.typeMove(tab)
	halfway := s.stallSaves()

	tab.Press("Record the move")
	halfway()
	restore := s.cutDatabase()

	tab.ExpectIn(".spinner", "Not confirmed yet.")
	tab.Reload()
	tab.Expect("The register is unavailable")
	restore()
	s.recorded("PersonRegistered")
	tab.Reload()
	tab.Expect(savedAndVisible, "Moved to Kiel on 1 Mar 2025.")
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestBrowserWithoutJavaScriptKeepsASaveThatLosesTheDatabaseHalfway(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.tab()
	tab.DisableJavaScript()
	s.typeMove(tab)
	halfway := s.stallSaves()

	tab.Press("Record the move")
	halfway()
	restore := s.cutDatabase()

	tab.ExpectIn("#summary", "Not confirmed yet")
	equal(t, "the street", "Hafenstraße 2", tab.Value("Street and house number"))
	restore()
	tab.Submit("Record the move")
	tab.Expect(savedAndVisible)
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestBrowserPagesThatAreOpenAtMidnight(t *testing.T) {
	clock, midnight := beforeMidnight()
	s := serve(t, clock)
	s.StartWorker()
	ada, ben := s.Move(s.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-07-01"), s.Register("Ben", "Ostrow", apptest.Ulm)
	s.CatchUp()
	list := s.tab()
	another := func(path string) *browser.Tab {
		tab := list.Another()
		tab.Open(path)
		return tab
	}
	list.Open("/addresses")
	person, report, form := another(pathOf(ada)), another("/reports/headcount"), another(pathOf(ben)+"/end-employment")
	report.ExpectIn("tbody", "Bonn")
	form.Fill("Last day of employment", "today")

	midnight()

	const offer = "A new day has begun: refresh"
	report.ExpectIn("tbody", "Kiel")
	list.Expect(offer, "Bonn")
	list.Screenshot("list")
	list.Follow(offer)
	list.ExpectIn("tbody", "Kiel")
	person.Follow(offer)
	person.ExpectIn("address", "Kiel")
	form.Submit("Record the last day")
	form.Expect("The last day of employment is 1 Jul 2026.")
}
