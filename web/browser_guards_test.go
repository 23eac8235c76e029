package web_test

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"domicile/commands"
	"domicile/domain/account"
	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
)

// withAndWithoutScript runs a test twice. open prepares a tab for that run.
func withAndWithoutScript(t *testing.T, test func(t *testing.T, open func(*browser.Tab) *browser.Tab)) {
	t.Helper()
	t.Parallel()
	t.Run("with JavaScript", func(t *testing.T) { test(t, func(tab *browser.Tab) *browser.Tab { return tab }) })
	t.Run("without JavaScript", func(t *testing.T) {
		test(t, func(tab *browser.Tab) *browser.Tab {
			tab.DisableJavaScript()
			return tab
		})
	})
}

// loseFirstAnswer carries out the next form, and leaves the browser waiting until it gives up.
func (s *site) loseFirstAnswer() (done <-chan struct{}) {
	var posts atomic.Int32
	handled := make(chan struct{})
	s.divertPosts(func(w http.ResponseWriter, r *http.Request, pages http.Handler) {
		if posts.Add(1) > 1 {
			pages.ServeHTTP(w, r)
			return
		}
		pages.ServeHTTP(httptest.NewRecorder(), r)
		close(handled)
		<-r.Context().Done()
	})
	return handled
}

func (s *site) typeRegistration() *browser.Tab {
	tab := s.tab()
	tab.Open("/people/new")
	tab.Fill("Family name", "Quill")
	return tab
}

func TestBrowserReloadWhileTheReportsCatchUpShowsThePerson(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15")) // no time passes, so the reports are never overdue
	tab := s.typeRegistration()
	tab.Press("Register the person")
	tab.ExpectExactly(".spinner", "Saved. Updating the reports…")

	tab.Reload()

	tab.ExpectExactly("#saved", catchingUp)
	tab.ExpectIn("h1", "Quill")
	s.recorded("PersonRegistered")
}

func TestBrowserReloadBeforeTheAnswerShowsThePerson(t *testing.T) {
	s := serve(t)
	s.StartWorker()
	tab := s.typeRegistration()
	saved := s.loseFirstAnswer()
	tab.Press("Register the person")
	<-saved

	tab.Reload()

	tab.ExpectExactly("#saved", savedAndVisible)
	s.recorded("PersonRegistered")

	tab.Back()
	tab.Expect("A moment ago you registered Quill.")
	tab.Reload()
	tab.Fill("Family name", "Marsh")
	tab.Submit("Register the person")
	s.recorded("PersonRegistered", "PersonRegistered")
}

func TestBrowserSendsAPasswordOnceHoweverOftenItIsTapped(t *testing.T) {
	s := serve(t)
	tab := browser.New(t, s.origin)
	tab.Open(s.Do(commands.Invite{UserName: "kim", Role: string(account.Viewer)}).Tokens[0].Link(""))
	tab.Fill("New password", password)
	tab.Fill("New password again", password)

	var posts atomic.Int32
	arrived, tapped := make(chan struct{}, 2), make(chan struct{})
	release := sync.OnceFunc(func() { close(tapped) })
	defer release()
	s.divertPosts(func(w http.ResponseWriter, r *http.Request, pages http.Handler) {
		posts.Add(1)
		arrived <- struct{}{}
		<-tapped
		pages.ServeHTTP(w, r)
	})
	tab.TapTwice("Save and sign in", arrived)
	release()

	tab.ExpectIn("summary", "kim")
	equal(t, "forms sent", 1, posts.Load())
}

func TestBrowserWithoutJavaScriptIsSignedInThoughTheFirstAnswerIsLost(t *testing.T) {
	const other = "lantern ferret oboe quay"
	s := serve(t)
	tab := browser.New(t, s.origin)
	tab.DisableJavaScript()
	tab.Open(s.Do(commands.Invite{UserName: "kim", Role: string(account.Viewer)}).Tokens[0].Link(""))

	tab.Fill("New password", password)
	tab.Fill("New password again", password)
	tab.TapTwice("Save and sign in", s.loseFirstAnswer())
	tab.ExpectIn("summary", "kim")

	tab.Open("/account/change-password")
	tab.Fill("Current password", password)
	tab.Fill("New password", other)
	tab.Fill("New password again", other)
	tab.TapTwice("Change password", s.loseFirstAnswer())

	tab.ExpectExactly("#saved", "Saved.")
	equal(t, "the passwords set", 2, s.Count(`SELECT count(*) FROM events WHERE type = 'PasswordSet'`))
}

func TestBrowserKeepsAFormFromWhoeverSignedInInAnotherTab(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	ada, ben := s.employee(s.Send(adaQuill)), s.employee(s.Register("Ben", "Ostrow", apptest.Ulm))
	tab := s.tabOf(ada)
	tab.Open("/me/request-move")
	typeMoveToKiel(tab)
	tab.SetCookie(s.cookie(ben))

	tab.Submit("Send the request")

	tab.ExpectFocus("Not saved This form was opened by another account")
	tab.Screenshot("refused")
	tab.SetCookie(s.cookie(ada))
	tab.Submit("Send the request")
	tab.Expect("Ada Quill", "Your request is with the personnel office.", "Kiel")
}

func TestBrowserSwitchingTheLanguageKeepsTheTyping(t *testing.T) {
	withAndWithoutScript(t, func(t *testing.T, open func(*browser.Tab) *browser.Tab) {
		s := serve(t)
		s.StartWorker()
		tab := open(s.tab())
		ada := s.Register("Ada", "Quill", apptest.Bonn)
		tab.Open(pathOf(ada) + "/move")
		typeMoveToKiel(tab)
		s.Send(commands.ChangeEmail{Target: apptest.After(ada), Email: "ada@example.org"})

		tab.SwitchLanguage("Deutsch")

		equal(t, "the street", "Hafenstraße 2", tab.Value("Straße und Hausnummer"))
		tab.Screenshot("German")
		s.recorded("PersonRegistered", "EmailChanged")

		// The form keeps its version, and Enter still saves.
		tab.Fill("Straße und Hausnummer", "Hafenstraße 20")
		tab.Type(browser.Enter)
		tab.ExpectIn("#meanwhile", "Inzwischen")
		tab.SwitchLanguage("English")
		tab.Submit("Record the move")
		tab.Expect(savedAndVisible, "Hafenstraße 20")
	})
}

func TestBrowserSwitchingTheLanguageKeepsPasswordsQuestionsAndFiles(t *testing.T) {
	s := serve(t)
	s.robinJoins()
	tab := browser.New(t, s.origin)
	tab.Open("/login?next=/repairs/rename")
	tab.Fill("User name", "robin")
	tab.Fill("Password", password)
	tab.SwitchLanguage("Deutsch")
	tab.Submit("Anmelden")

	tab.Fill("Ort", "Bonn")
	tab.SwitchLanguage("English")
	equal(t, "the city", "Bonn", tab.Value("City"))

	tab.Open("/imports/new")
	tab.Upload("File", s.file("staff.csv", may))
	tab.SwitchLanguage("Deutsch")
	tab.SwitchLanguage("English")
	tab.Submit("Upload")
	tab.Expect("Ada Quill")
}
