package web_test

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
)

const (
	savedAndVisible = "Saved. Lists and reports show the change."
	catchingUp      = "Saved. The reports are still catching up; there is no need to enter it again."
)

// typeMove registers someone in Bonn, and fills in their move without saving it.
func (s *site) typeMove(tab *browser.Tab) {
	s.t.Helper()
	tab.Open(pathOf(s.Register("Ada", "Quill", apptest.Bonn)) + "/move")
	typeMoveToKiel(tab)
}

func TestBrowserSaysSavedWhileTheWorkerIsStopped(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15")) // no time passes, so the reports are never overdue
	tab := s.tab()
	s.typeMove(tab)

	tab.Press("Record the move")
	tab.ExpectExactly(".spinner", "Saved. Updating the reports…")
	tab.AwaitAnswer()
	tab.ExpectExactly("#saved", catchingUp)
	tab.Expect("Moved to Kiel")

	s.StartWorker()
	tab.ExpectExactly("#saved", savedAndVisible)
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestBrowserWithoutJavaScriptSaysSavedWhileTheWorkerIsStopped(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15")) // no time passes, so the reports are never overdue
	tab := s.tab()
	tab.DisableJavaScript()
	s.typeMove(tab)

	tab.Submit("Record the move")
	tab.ExpectExactly("#saved", catchingUp)

	tab.Open("/reports/moves")
	tab.Expect("0 moves", "Later changes are still being added.")
	s.StartWorker()
	tab.Expect("1 move")
}

func TestBrowserConflictKeepsTheTypingAndShowsWhatChanged(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	slow := s.tab()
	s.typeMove(slow)

	quick := slow.Another()
	quick.Open(slow.Path())
	quick.Follow("Cancel")
	quick.Follow("Correct this address")
	quick.Fill("Street and house number", "Lindenweg 11")
	quick.Submit("Save the correction")

	slow.Submit("Record the move")
	slow.ExpectFocus("Not saved This person was changed after you opened the form.")
	slow.ExpectIn("#meanwhile", "The address in Bonn was corrected.", "Before: Lindenweg 1 ", "After: Lindenweg 11")
	equal(t, "the street", "Hafenstraße 2", slow.Value("Street and house number"))
	equal(t, "the day", "1 Mar 2025", slow.Value("First day at the new address"))
	s.recorded("PersonRegistered", "AddressCorrected")

	slow.Submit("Record the move")
	slow.Expect(savedAndVisible)
	s.recorded("PersonRegistered", "AddressCorrected", "PersonMoved")
}

func TestBrowserDoubleClickRecordsOnce(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.tab()
	s.typeMove(tab)
	var posts atomic.Int32
	clicked := make(chan struct{})
	release := sync.OnceFunc(func() { close(clicked) })
	defer release()
	s.divertPosts(func(w http.ResponseWriter, r *http.Request, pages http.Handler) {
		posts.Add(1)
		<-clicked
		pages.ServeHTTP(w, r)
	})

	tab.DoubleClick("Record the move")
	release()

	tab.Expect(savedAndVisible)
	equal(t, "forms sent", 1, posts.Load())
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestBrowserRetriesALostAnswerAndRecordsOnce(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.tab()
	s.typeMove(tab)
	s.divertPosts(func(_ http.ResponseWriter, r *http.Request, pages http.Handler) {
		pages.ServeHTTP(httptest.NewRecorder(), r)
		panic(http.ErrAbortHandler) // cuts the connection
	})

	tab.Press("Record the move")
	tab.ExpectIn(".spinner", "Not confirmed yet.")
	apptest.Eventually(t, "the move is in the log", func() bool { return len(s.personEvents()) > 1 })

	s.detour.Store(nil)
	tab.Expect(savedAndVisible)
	s.recorded("PersonRegistered", "PersonMoved")
}

func TestBrowserSavesOnceTheDatabaseIsBack(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.tab()
	s.typeMove(tab)
	restore := s.cutDatabase()

	tab.Press("Record the move")
	tab.ExpectIn(".spinner", "Not confirmed yet.")

	restore()
	tab.Expect(savedAndVisible, "Moved to Kiel on 1 Mar 2025.")
	s.recorded("PersonRegistered", "PersonMoved")
}
