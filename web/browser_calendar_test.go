package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"domicile/internal/testing/apptest"
	"domicile/internal/testing/browser"
	"domicile/web/i18n"
)

func TestBrowserTheCalendarFillsAFieldByKeyboardAlone(t *testing.T) {
	const label = "First day at the new address"
	s := serve(t, apptest.On("2026-06-15"))
	s.StartWorker()
	tab := s.tab()
	tab.Open(pathOf(s.Register("Ada", "Quill", apptest.Bonn)) + "/move")
	tab.Fill("Street and house number", "Kai 2")
	tab.Fill("Postcode", "24103")
	tab.Fill("City", "Kiel")
	focused := func(day string) {
		t.Helper()
		tab.ExpectExactly("dialog td :focus", day)
	}

	tab.TabTo("Pick from a calendar: " + label)
	tab.Type(browser.Enter)
	focused("15") // the office's today
	tab.Type(kb.ArrowDown + kb.Escape)
	tab.ExpectExactly("dialog")
	tab.ExpectFocus("Pick from a calendar")
	equal(t, "the field after cancelling", "", tab.Value(label))

	tab.Fill(label, "31 Jan 2024")
	tab.Type(browser.TabKey + browser.Enter)
	focused("31")
	tab.Type(kb.PageDown)
	focused("29")
	tab.Type(kb.ArrowRight + kb.ArrowDown + kb.Home + browser.Enter)
	tab.ExpectFocus("Pick from a calendar")
	equal(t, "the picked day", "4 Mar 2024", tab.Value(label))

	tab.Submit(i18n.For("en").Text("move.submit"))
	tab.Expect("Moved to Kiel on 4 Mar 2024.")
}

func TestBrowserTheCalendarOfAFilterRenewsTheList(t *testing.T) {
	s := serve(t, apptest.On("2026-06-15"))
	s.Move(s.Register("Ada", "Quill", apptest.Bonn), apptest.Kiel, "2026-01-01")
	s.declare("mdy")
	tab, text := s.tab(), i18n.For("de").Text
	tab.Open("/addresses?lang=de&on=03/02/2026")
	tab.ExpectIn("tbody", "Kiel")

	tab.Press(text("picker.open", "Label", text("filter.on")))
	equal(t, "the month that it opens in", "März", tab.Value("Monat"))
	tab.Fill("Jahr", "1999")
	tab.Choose("Monat", "Dezember")
	tab.Press("24")

	tab.ExpectIn("tbody", "Bonn")
	equal(t, "the address", "/addresses?on=24.12.1999", tab.Path())
}

func (s tour) calendar() {
	s.tab.Open("/people/new")
	s.tab.Fill(s.text("label.hired_on"), "2026-06-03")
	s.tab.Press(s.text("picker.open", "Label", s.text("label.hired_on")))
	s.tab.ExpectExactly("dialog td :focus", "3")
	s.stop("calendar")
}
